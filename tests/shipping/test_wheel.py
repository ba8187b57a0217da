import sys
import zipfile

from tests.shipping.shipped import ROOT, UV, run, try_installed


def test_the_wheel_serves_games_and_pages_from_an_empty_environment(tmp_path):
    # By way of the source distribution, so that both are tried.
    run(UV, "build", "--out-dir", tmp_path, ROOT, cwd=tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert {f"piggery_{part}/py.typed" for part in ("client", "engine", "schema", "service")} <= names
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in names)

    # Only what the wheel asks for is installed, in the locked versions. `make package` tries the newest.
    locked = tmp_path / "locked.txt"
    locked.write_text(run(UV, "export", "--frozen", "--no-emit-project", "--no-hashes", cwd=ROOT))
    run(UV, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    run(UV, "pip", "install", "--python", "venv", "--constraint", locked, wheel, cwd=tmp_path)

    try_installed(tmp_path / "venv")
