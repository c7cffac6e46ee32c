import argparse
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

from ..errors import BridgeError, UsageError
from ._connection import connect
from ._jobs import check_output_flags, play_arena, run_sweep


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m kards_gym.cluster", description="Run kards-gym on Ray.")
    jobs = parser.add_subparsers(dest="job", required=True)

    def add_job(name: str, summary: str, command: str) -> argparse.ArgumentParser:
        rest = f'All other arguments are those of "kards-gym {command}".'
        job = jobs.add_parser(name, help=summary, epilog=rest, allow_abbrev=False)
        job.add_argument(
            "--address", help="of the cluster (default: RAY_ADDRESS, or else a private one here)"
        )
        job.add_argument("--working-dir", metavar="FOLDER", help="for Ray to copy to each node")
        job.add_argument("--workers", type=int, default=1, help="CPUs and threads for each task (default: 1)")
        return job

    arena = add_job("arena", "rate agents, in shards", "arena")
    arena.add_argument("--shards", type=int, help="how many tasks (default: four for each CPU)")
    arena.add_argument(
        "--json", dest="output_flags", action="append_const", const="--json", help="print JSON"
    )
    arena.add_argument("--csv", dest="output_flags", action="append_const", const="--csv", help="print CSV")
    arena.add_argument(
        "--table", dest="output_flags", action="append", type="--table={}".format, metavar="NAME"
    )

    sweep = add_job("sweep", "train a run for each combination of values", "train")
    sweep.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="gets a folder for each run")
    sweep.add_argument(
        "--vary",
        nargs="+",
        action="append",
        required=True,
        metavar=("FLAG", "VALUE"),
        help="such as: seed 0 1 2",
    )
    return parser


def main() -> None:
    flags, words = make_parser().parse_known_args()
    try:
        if flags.job == "arena" and flags.output_flags:
            check_output_flags(words, flags.output_flags, flags.working_dir)
        # Ray prints notices, such as of a lost node, on standard output. That is kept for the result.
        with redirect_stdout(sys.stderr), connect(flags.address, flags.working_dir):
            if flags.job == "arena":
                report = play_arena(words, flags.shards, flags.workers, flags.output_flags or [])
            else:
                vary: dict[str, list[str]] = {}
                for name, *values in flags.vary:
                    vary.setdefault(name, []).extend(values)
                sweep = run_sweep(words, flags.out, vary, flags.workers)
                for run, options in zip(sweep.runs, sweep.options, strict=True):
                    print(f"{run}: kards-gym {sweep.version}, {json.dumps(options, ensure_ascii=False)}")
                report = f"{sweep.report}\n"
    except (UsageError, BridgeError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    sys.stdout.buffer.write(report.encode())


if __name__ == "__main__":
    main()
