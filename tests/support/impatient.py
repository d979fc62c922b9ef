"""The command, hanging up on stalled clients sooner than it really does."""

from scorekeeper.cli import main, server, stalls

# At the top level, since a worker that is spawned imports this module anew.
stalls.STALL_SECONDS, server.IDLE_SECONDS = 5, 8

if __name__ == "__main__":
    main()
