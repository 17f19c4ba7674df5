from benchmarks.fuzz import damage_files, fuzz


def test_no_generated_request_crashes_the_api(sqlite_site):
    done = fuzz(sqlite_site, "--phases=fuzzing", "--max-examples=8", "--seed=1")
    assert done.returncode == 0, done.stdout + sqlite_site.log.read_text()


def test_no_damaged_file_crashes_an_import(sqlite_site):
    fates = damage_files(sqlite_site, rounds=15, seed=1)
    assert all(each["refused"] for each in fates.values())
    assert not any(each["crashed"] for each in fates.values()), sqlite_site.log.read_text()
