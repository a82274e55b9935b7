from pzlgrammar.cli import main

main()
