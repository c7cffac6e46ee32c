import os
import shutil
import subprocess
import sys

from support import ROOT

PLAY = """
import gymnasium, kards_gym._node
env = gymnasium.make("kards_gym:Kards-v0")
_, info = env.reset(seed=0)
env.step(info["action_mask"].argmax())
print(kards_gym.__file__, kards_gym._node.find_cli(), sep="\\n")
"""


def test_pip_installs_a_client_that_finds_the_node_side_from_an_empty_folder(tmp_path):
    # A copy of the package keeps pip's build files out of the checkout.
    package, site, empty = tmp_path / "package", tmp_path / "site", tmp_path / "empty"
    shutil.copytree(ROOT / "python", package / "python", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    (package / "dist").symlink_to(ROOT / "dist")
    empty.mkdir()
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        *offline,
        "--target",
        site,
        package / "python",
    ]
    subprocess.run(install, check=True, cwd=empty)
    assert (site / "kards_gym" / "py.typed").exists()

    programs = tmp_path / "bin"
    programs.mkdir()
    (programs / "node").symlink_to(shutil.which("node"))

    def play():
        environment = {"PYTHONPATH": str(site), "PATH": str(programs), "HOME": os.environ.get("HOME", "")}
        return subprocess.run(
            [sys.executable, "-c", PLAY], cwd=empty, env=environment, capture_output=True, text=True
        )

    client = str(site / "kards_gym" / "__init__.py")
    assert play().stdout.splitlines() == [client, str(package / "dist" / "cli.js")]

    shutil.rmtree(package)
    assert "BridgeError: The kards-gym npm package was not found" in play().stderr

    (programs / "kards-gym").symlink_to(ROOT / "dist" / "cli.js")
    (ROOT / "dist" / "cli.js").chmod(0o755)
    assert play().stdout.splitlines() == [client, str(ROOT / "dist" / "cli.js")]

    (empty / "node_modules").mkdir()
    (empty / "node_modules" / "kards-gym").symlink_to(ROOT)
    assert play().stdout.splitlines() == [
        client,
        str(empty / "node_modules" / "kards-gym" / "dist" / "cli.js"),
    ]
