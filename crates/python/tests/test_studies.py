import subprocess
import sys
from pathlib import Path
from typing import Any

import maltius
import pandas
import polars
import pytest


@pytest.mark.parametrize("option", [None, "features", "all_starts"])
def test_rows_are_the_commands(data, command, assert_same, option):
    path = data / "tricky.txt"
    options, flags = ({option: True}, ["--" + option.replace("_", "-")]) if option else ({}, [])
    expected = command("analyze", path, "--out", "-", *flags)
    assert_same(maltius.analyze(path, **options), expected)
    assert_same(maltius.analyze(maltius.read(path), **options), expected, but=["source"])


def test_rows_of_generated_maps_and_of_arrays_are_the_commands(command, assert_same):
    expected = command("analyze", "--count=5000", "--seed=3", "--out", "-")
    assert_same(maltius.analyze(count=5000, seed=3), expected)
    boards = maltius.generate(5000, seed=3).to_numpy()
    assert_same(maltius.analyze(boards), expected, but=["source", "id", "family"])


def test_a_sweep_is_the_commands(command, assert_same):
    flags = ["--family=rubble", "--size=10,12", "--walls=0.1..0.3:0.1", "--count=500"]
    table = maltius.sweep(
        family="rubble", size=[10, 12], walls=[0.1, 0.2, 0.1 + 0.2], count=5e2, report="page.html"
    )
    assert_same(table, command("analyze", *flags, "--summary", "-"))
    assert "<svg" in Path("page.html").read_text()


def test_a_census_is_the_commands(command, assert_same):
    expected = command("census", "--size=3x3", "--by=walls,exits", "--summary", "-")
    assert_same(maltius.census(3, by=["walls", "exits"]), expected)


def test_tables_go_straight_into_pandas_and_polars():
    boards = maltius.generate(300, size=8).to_numpy()
    tables = [maltius.analyze(boards, features=True), maltius.analyze(count=300)]
    tables += [maltius.analyze(boards[:0]), maltius.sweep(count=100), maltius.census(3)]
    for table in tables:
        shape = (len(next(iter(table.values()))), len(table))
        frame = polars.DataFrame(table)
        assert pandas.DataFrame(table).shape == frame.shape == shape
        assert shape[0] == 0 or polars.Object not in frame.dtypes


def test_frames_have_nulls_whole_numbers_and_categories() -> None:
    table = maltius.analyze(count=300, size=8, features=True)
    draws = int((table["outcome"] == "draw").sum())
    in_pandas, in_polars = table.to_pandas(), table.to_polars()
    assert in_pandas["rounds"].isna().sum() == in_polars["rounds"].null_count() == draws > 0
    names = ["rounds", "walls", "outcome", "valid"]
    assert [str(in_pandas[it].dtype) for it in names] == ["Int64", "Int64", "category", "boolean"]
    assert in_polars[names].dtypes == [polars.Int64] * 2 + [polars.Categorical, polars.Boolean]
    assert in_pandas["source"].isna().all() and in_polars["source"].null_count() == 300

    layouts = maltius.analyze(["..E"], all_starts=True, features=True)
    assert layouts.to_polars()["valid"].to_list() == [None]
    summary = maltius.sweep(family="rubble", walls=[0], size=5, count=9, seed=2**64 - 1)
    names = ["wall_fraction", "wall_count", "catch_rounds_max", "catch_rate", "seed"]
    assert summary.to_polars()[names].row(0) == (0.0, 0, None, 0.0, 2**64 - 1)
    assert summary.to_polars()[names].dtypes[:3] == [polars.Float64, polars.Int64, polars.Int64]
    for own in (layouts, summary, maltius.census(3, by="lead"), maltius.analyze([])):
        assert own.to_pandas().shape == own.to_polars().shape == pandas.DataFrame(own).shape


def test_polars_reads_a_summary_whose_first_rows_look_like_whole_numbers(command: Any) -> None:
    for flags in (
        "--family=rubble --walls=0,0.1 --exits=1..120 --count=2",
        "--count=3000 --by=queen_distance,family,exits",
    ):
        command("analyze", *flags.split(), "--summary=study.csv")
        assert len(polars.read_csv("study.csv")) > 100


def test_all_starts_takes_layouts_in_every_form() -> None:
    board = maltius.Map("QAE").to_numpy() * (0, 0, 1)
    for layouts in (["..E"], "3 1 ..E", board[None]):
        assert maltius.summarize(layouts, all_starts=True)["maps"].tolist() == [2]


def test_an_outcome_and_crossings_are_the_commands(command: Any, assert_same: Any) -> None:
    expected = command("analyze", "--size=8", "--count=50", "--outcome=catch", "--summary=-")
    assert_same(maltius.sweep(size=8, count=50, outcome="catch"), expected)
    maltius.census(3, by="walls", crossings="own.csv")
    assert Path("own.csv").read_text() == command(
        "census", "--size=3", "--by=walls", "--crossings=-"
    )


def test_a_changing_mix_gives_a_row_for_each_family():
    with pytest.warns(maltius.MaltiusWarning, match="mixed"):
        assert "snake" in maltius.sweep(walls=[0.48, 0.51], exits=1, count=200)["family"]


def test_progress_reaches_the_total(capsys):
    calls = []
    maltius.sweep(count=3000, progress=lambda done, total: calls.append((done, total)))
    assert calls[-1] == (3000, 3000)
    maltius.generate(3000, progress=True)
    assert "100%" in capsys.readouterr().err


def run_python(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True, timeout=120).strip()


@pytest.mark.parametrize("work", ["sweep(count=10**12", "census((6, 5)", "stress(solve, time=1e4"])
def test_ctrl_c_stops_long_work(work):
    # The signal comes from a Python thread, which could not run if the work held the GIL.
    code = f"""if True:
        import os, signal, threading
        from maltius import *
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            {work})
        except KeyboardInterrupt:
            print(solve("AQE").outcome)"""
    assert run_python(code) == "escape"


@pytest.mark.skipif(sys.platform != "linux", reason="the unit of ru_maxrss is Linux's")
def test_a_million_maps_need_little_beyond_their_array():
    code = """if True:
        import maltius, numpy, resource
        peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        boards = numpy.tile(maltius.generate(1000, size=30).to_numpy(), (1000, 1, 1))
        before = peak()
        assert len(maltius.analyze(boards)["outcome"]) == 10**6
        print((peak() - before) // 1024)"""
    assert int(run_python(code)) < 200


def test_a_report_replaces_no_input(tmp_path: Path) -> None:
    maps = tmp_path / "maps.txt"
    maps.write_text("3 1\nAQE\n")
    for source in (maps, tmp_path):
        with pytest.raises(ValueError, match="is an input"):
            maltius.summarize(source, report=maps)
    assert maps.read_text() == "3 1\nAQE\n"


def test_a_forked_child_can_work():
    code = """if True:
        import maltius, multiprocessing
        maltius.generate(5000)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(len(pool.apply(maltius.generate, (5000,))))"""
    assert run_python(code) == "5000"
