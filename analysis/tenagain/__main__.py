from tenagain.cli import main

main()
