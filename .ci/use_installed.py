"""Serves with the installed command, and fetches what needs its templates, files and fixtures."""

import re
import sys
import sysconfig
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

from benchmarks.site import BEGINNER, Api, Site, request

packages = Path(sysconfig.get_path("purelib"))
for stray in ("templates", "static", "fixtures", "tests", "benchmarks"):
    assert not (packages / stray).exists(), f"{stray} was dropped into site-packages"

with tempfile.TemporaryDirectory() as folder:
    site = Site(Path(folder), command=[str(Path(sys.executable).with_name("terramachina"))])
    with site.serving():
        status, page = request(site.port, "GET", "/login/")
        files = re.findall(r'"(/static/[^"#]+)', page.decode())
        assert status == 200 and files
        for path in files:
            assert request(site.port, "GET", path)[0] == 200, path

        api = Api(site.port, site.run("token", "Mira", "--create"))
        assert len(api("catalog")["classes"]) == 15
        hero = api("characters", BEGINNER)
        path = f"/api/v1/characters/{hero['id']}/pdf"
        assert request(site.port, "GET", path, None, api.headers)[1].startswith(b"%PDF")
        site.run("demo")
