from benchmarks.fuzz import fuzz


def test_no_generated_request_crashes_the_api(sqlite_site):
    done = fuzz(sqlite_site, "--phases=fuzzing", "--max-examples=8", "--seed=1")
    assert done.returncode == 0, done.stdout + sqlite_site.log.read_text()
