"""Fetch the pages' libraries anew, unchanged and with their licences: `python tools/vendor.py`. Needs npm."""

import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

VENDOR = Path(__file__).parents[1] / "service/piggery_service/web/vendor"

LIBRARIES = {
    "preact@10.29.8": ["LICENSE", "dist/preact.umd.js", "hooks/dist/hooks.umd.js"],
    "htm@3.1.1": ["LICENSE", "dist/htm.umd.js"],
    "uqr@0.1.3": ["LICENSE", "dist/index.mjs"],
    "graphql-ws@6.4.3": ["LICENSE.md", "umd/graphql-ws.min.js"],
    "@fontsource-variable/nunito@5.3.1": ["LICENSE", "files/nunito-latin-wght-normal.woff2"],
    "swagger-ui-dist@5.36.0": [
        "LICENSE",
        "NOTICE",
        "swagger-ui.css",
        "swagger-ui-bundle.js",
        "swagger-ui-bundle.js.LICENSE.txt",
    ],
    # React 18 is the last that ships as plain scripts, and GraphiQL 3 is one file with its editor.
    "graphiql@3.9.0": ["LICENSE", "graphiql.min.css", "graphiql.min.js"],
    "react@18.3.1": ["LICENSE", "umd/react.production.min.js"],
    "react-dom@18.3.1": ["LICENSE", "umd/react-dom.production.min.js"],
}


def fetch(library: str, paths: list[str], into: Path) -> None:
    with TemporaryDirectory() as scratch:
        subprocess.run(["npm", "pack", "--silent", library], cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).iterdir())) as archive:
            into.mkdir(parents=True)
            for path in paths:
                member = archive.extractfile(f"package/{path}")
                assert member, f"{path} is not a file in {library}"
                (into / Path(path).name).write_bytes(member.read())


if __name__ == "__main__":
    for library, paths in LIBRARIES.items():
        folder = VENDOR / Path(library.rpartition("@")[0]).name
        shutil.rmtree(folder, ignore_errors=True)
        fetch(library, paths, folder)
