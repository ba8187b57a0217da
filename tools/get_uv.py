"""Install uv into `.tools`, with nothing but the standard library."""

import re
import subprocess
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
