from cutthroat.cli import main

main()
