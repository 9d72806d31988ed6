"""The replay's web page, in a real browser."""

import os
import shutil
from dataclasses import replace

import pytest

from support.played import Opinionated
from support.subjects import finished
from zwar_agents.session import Session
from zwar_env import Game, load_level
from zwar_env.replays import Replay
from zwar_env.replays.page import replay_page

NAME = "</script><b>"
PLAYER = "<!--<script><i>$x"
FLAGS = (
    "disable-gpu",
    "disable-quic",
    "disable-background-networking",
    "disable-component-update",
    "disable-sync",
)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium has no sandbox for root
    with sync_playwright() as playwright:
        arguments = [f"--{flag}" for flag in FLAGS]
        yield playwright.chromium.launch(executable_path=path, args=arguments, chromium_sandbox=not is_root)


def test_the_page_of_every_game_shows_its_figures(browser, subject, tmp_path):
    game = finished(Game(subject.missions[0], 0, log=True, turn_limit=3))
    replay, file = Replay.of(game), tmp_path / "replay.html"
    file.write_text(replay_page(replay), encoding="utf-8")
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.goto(file.as_uri())
    for key, step in (("ArrowRight", replay.steps[1]), ("End", replay.steps[-1])):
        page.keyboard.press(key)
        drawn = page.eval_on_selector_all(
            "[data-figure]", "(all) => all.map(({dataset}) => [dataset.figure, dataset.at])"
        )
        assert sorted(drawn) == sorted([one["name"], one["at"]] for one in step.snapshot.get("figures", ()))
    assert f"result: {game.result}" in page.inner_text("#status")
    assert faults == []


def test_stepping_through_the_page(browser, tmp_path):
    source = load_level("first-steps").chapters[0].source
    scenario = source | {"name": NAME, "turn_limit": 3}
    session = Session(Game(scenario, 0, log=True), {"kat": Opinionated()})
    while session.advance():
        pass
    replay = replace(session.replay(), players={"sam": PLAYER})
    steps, file = replay.steps, tmp_path / "replay.html"
    file.write_text(replay_page(replay), encoding="utf-8")
    page, faults, requests = browser.new_page(offline=True), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())

    def check(number):
        count, log, heroes = page.evaluate(
            """() => [
                document.querySelector("#count").textContent,
                [...document.querySelectorAll("#log li")].map((line) => line.textContent),
                [...document.querySelectorAll("[data-hero]")].map(({dataset}) => [dataset.hero, dataset.at]),
            ]"""
        )
        assert count == f"{number} / {len(steps) - 1}"
        assert log == [event for step in steps[: number + 1] for event in step.events]
        assert dict(heroes) == {name: hero["at"] for name, hero in steps[number].snapshot["heroes"].items()}

    assert page.inner_text("h1") == NAME
    assert page.title().startswith(NAME)
    assert PLAYER in page.inner_text("#next")
    for number in range(len(steps)):
        check(number)
        page.keyboard.press("ArrowRight")
    check(len(steps) - 1)
    assert f"result: {replay.result}" in page.inner_text("#status")
    assert page.locator("b, i").count() == 0

    page.keyboard.press("Home")
    page.keyboard.press("PageDown")
    check(next(number for number, step in enumerate(steps) if step.snapshot["turn"] == 2))
    advised = next(number for number, step in enumerate(steps) if step.advice)
    page.fill("#scrubber", str(advised))
    check(advised)
    page.click("#back")
    check(advised - 1)
    assert page.locator(".choice span:first-child").all_inner_texts() == list(steps[advised].advice.choices)
    assert page.inner_text("#value") == "Value +0.25"
    page.click("#log li >> nth=0")
    check(0)
    page.click("#play")
    page.wait_for_selector("#log li.latest:not([data-step='0'])")
    assert (faults, requests) == ([], [file.as_uri()])
