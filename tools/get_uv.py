"""Install uv into `.tools` with nothing but the standard library, and choose the Python for `.venv`."""

import os
import re
import subprocess
import sysconfig
import venv
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

TOOLS = Path(".tools")
INDEX = "https://pypi.org/simple/pip/"

venv.create(TOOLS, symlinks=True, with_pip=(has_pip := find_spec("ensurepip") is not None))
pip = ["-m", "pip"]
# Debian and Ubuntu ship Python without pip, which can run straight from its wheel.
if not has_pip:
    with urlopen(INDEX) as page:
        link = re.findall(r'href="([^"#]*/pip-[\d.]+-py3-none-any\.whl)', page.read().decode())[-1]
    with urlopen(urljoin(INDEX, link)) as wheel:
        (TOOLS / "pip.whl").write_bytes(wheel.read())
    pip = [str(TOOLS / "pip.whl" / "pip")]
subprocess.run([TOOLS / "bin/python", *pip, "install", "--quiet", "uv>=0.9"], check=True)

# pyenv builds Python without optimizations by default, and Linux distributions build theirs with them.
# Only the same minor version is preferred, since the same wheels fit it.
system_python = Path(f"/usr/bin/python{sysconfig.get_python_version()}")
is_optimized = "--enable-optimizations" in (sysconfig.get_config_var("CONFIG_ARGS") or "")
is_chosen = Path(".venv").exists() or os.environ.keys() & {"UV_PYTHON", "UV_PROJECT_ENVIRONMENT"}
if system_python.exists() and not (is_optimized or is_chosen):
    # A distribution may pack these modules apart, and only Python 3.11 and later have tomllib.
    trial = subprocess.run([system_python, "-c", "import sqlite3, ssl, tomllib"], capture_output=True)
    if trial.returncode == 0:
        subprocess.run([TOOLS / "bin/uv", "venv", "--python", system_python], check=True)
