// Decodes a link a line with puzz.link's own library, and prints each grid as the JSON form has it.
const pzpr = require("pzpr");

function kakuroCell(cell) {
  const isClue = cell.group === "excell" || cell.ques === 51;
  if (!isClue) return "*";
  const down = cell.qnum2 > 0 ? cell.qnum2 : null;
  const across = cell.qnum > 0 ? cell.qnum : null;
  return down || across ? { down, across } : ".";
}

for (const link of require("fs").readFileSync(0, "utf8").trim().split("\n")) {
  const puzzle = new pzpr.Puzzle().open(link);
  const isKakuro = puzzle.pid === "kakuro";
  const first = isKakuro ? -1 : 1; // cells are at odd coordinates, and the outer sums at -1
  const cells = [];
  for (let y = first; y < 2 * puzzle.board.rows; y += 2) {
    const row = [];
    for (let x = first; x < 2 * puzzle.board.cols; x += 2) {
      const cell = puzzle.board.getobj(x, y);
      row.push(isKakuro ? kakuroCell(cell) : Math.max(0, cell.qnum));
    }
    cells.push(row);
  }
  console.log(JSON.stringify({ cells, link: puzzle.getURL() }));
}
