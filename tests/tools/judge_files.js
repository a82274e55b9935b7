// Opens a JSON list of files with puzz.link's own library, and prints its verdict on each answer.
const pzpr = require("pzpr");

for (const file of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
  const puzzle = new pzpr.Puzzle({ type: "player" }).open(file);
  const complete = puzzle.check(true).complete;
  console.log(JSON.stringify({ complete, author: puzzle.metadata.author, file: puzzle.getFileData() }));
}
