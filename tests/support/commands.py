"""The scorekeeper command in this process, which saves a second on each."""

from click.testing import CliRunner

from scorekeeper.cli import main


def run(database_url, *arguments):
    return CliRunner().invoke(
        main,
        list(map(str, arguments)),
        env={"SCOREKEEPER_DATABASE_URL": database_url},
        catch_exceptions=False,
    )


def output(database_url, *arguments):
    done = run(database_url, *arguments)
    assert done.exit_code == 0, done.output
    return done.stdout


def refusal(database_url, *arguments):
    done = run(database_url, *arguments)
    assert done.exit_code == 1, done.output
    (line,) = done.stderr.splitlines()
    return line
