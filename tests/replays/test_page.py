"""The replay's web page, in a real browser."""

import os
import re
import shutil
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from support.played import Opinionated
from support.subjects import finished
from zwar_agents.session import Session
from zwar_env import Game, load_level
from zwar_env.replays import Replay
from zwar_env.replays.page import HIDDEN, replay_page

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
    assert re.fullmatch(
        r"Turn \d of 3 · (.* wins?|It is a draw), because .{10,}\.", page.inner_text("#status")
    )
    assert page.inner_text("#goal").startswith(game.scenario.description)
    assert page.locator("#legend li").count() > 4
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
        assert count == f"Step {number} of {len(steps) - 1}"
        assert log == [event for step in steps[: number + 1] for event in step.events]
        assert dict(heroes) == {name: hero["at"] for name, hero in steps[number].snapshot["heroes"].items()}

    assert page.inner_text("h1") == NAME
    assert page.title().startswith(NAME)
    assert PLAYER in page.inner_text("#next")
    for number in range(len(steps)):
        check(number)
        page.keyboard.press("ArrowRight")
    check(len(steps) - 1)
    assert page.inner_text("#status") == "Turn 3 of 3 · The infected win, because the last turn is over."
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


SCREENS = {"desktop": {"width": 1280, "height": 720}, "phone": {"width": 360, "height": 740}}


@cache
def played(mission, turn_limit=4, **options):
    """By the networks, so that it has their top choices and values."""
    session = Session(Game(mission, 1, log=True, turn_limit=turn_limit, **options), {}, others="pretrained")
    while session.advance():
        pass
    return session.replay()


def two_floors():
    return played("generated", 2, floors=2)


@pytest.fixture(params=SCREENS)
def opened(request, browser, tmp_path):
    """Opens a replay's page on each size of screen. No page may log a fault."""
    page, faults = browser.new_page(offline=True, viewport=SCREENS[request.param]), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))

    def open_page(replay, step=0):
        (file := tmp_path / f"{len(list(tmp_path.iterdir()))}.html").write_text(
            replay_page(replay, step=step), "utf-8"
        )
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
    assert faults == []


def step_of(page):
    return int(page.inner_text("#count").split()[1])


def boxes(page, selector):
    return page.eval_on_selector_all(
        selector, "(all) => all.map((one) => one.getBoundingClientRect().toJSON())"
    )


def inside(box, frame):
    return all(
        box[low] >= frame[low] - 1 and box[high] <= frame[high] + 1
        for low, high in (("left", "right"), ("top", "bottom"))
    )


def test_the_address_reopens_the_step_on_screen(opened):
    page = opened(played("first-steps"), 5)
    assert page.url.endswith("#5")
    for key in ["ArrowRight"] * 9 + ["ArrowLeft"]:
        page.keyboard.press(key)
    page.wait_for_url("**#13")
    link = page.url
    page.goto("about:blank")
    page.goto(link)
    assert step_of(page) == 13
    page.evaluate("location.hash = '#0'")
    page.wait_for_selector("#count:text-matches('^Step 0 ')")


def test_the_scrubber_and_a_board_of_two_floors_are_usable(opened):
    replay = two_floors()
    page = opened(replay, len(replay.steps) // 2)
    screen = page.viewport_size | {"left": 0, "top": 0}
    screen |= {"right": screen["width"], "bottom": screen["height"]}
    (scrubber,), (table,) = boxes(page, "#scrubber"), boxes(page, "#table")
    assert scrubber["width"] >= 200
    assert all(inside(box, screen) for box in (scrubber, table, *boxes(page, "button")))
    assert boxes(page, "#board .corridor")[0]["width"] >= 20
    assert inside(boxes(page, "#board .ring")[0], table)  # it follows the hero who acts
    page.click("#zoom")
    assert inside(*boxes(page, "#board"), *boxes(page, "#table"))


@pytest.mark.parametrize("mission", ["hold-out", "deathmatch", "plague-house"])
def test_the_page_holds_no_hidden_card_unless_asked(mission):
    replay = played(mission)
    choices = {
        move
        for step in replay.steps
        if step.advice
        for move in step.advice.choices
        if move.startswith("play ")
    }
    held = choices - {step.move for step in replay.steps}
    assert held
    page, open_page = replay_page(replay), replay_page(replay, show_cards=True)
    assert [move for move in held if re.search(rf"\b{move.removeprefix('play ')}\b", page)] == []
    assert HIDDEN in page
    assert all(move in open_page for move in held)


def test_the_last_move_stands_beside_the_next_and_the_plot_jumps(opened):
    replay = played("deathmatch")
    page = opened(replay, 47)
    assert [page.inner_text(f"#{which} strong") for which in ("played", "next")] == [
        step.move for step in replay.steps[47:49]
    ]
    assert len({box["top"] for box in boxes(page, "#played, #next")}) == 1
    assert page.inner_text("#status").startswith(f"Turn {replay.steps[47].snapshot['turn']} of 4")
    assert page.locator("#plot .value").count() == 2
    page.click("#plot", position={"x": boxes(page, "#plot")[0]["width"] * 0.75, "y": 20})
    assert step_of(page) == pytest.approx(0.75 * (len(replay.steps) - 1), abs=1)
    assert not opened(Replay.of(Game("first-steps", 0, log=True))).is_visible("#plot")


@pytest.mark.parametrize("mission", ["hold-out", "plague-house", "skirmish-street"])
def test_the_zombie_that_is_being_moved_is_marked(opened, mission):
    steps = played(mission).steps
    number, square = next(
        (number, unit["at"])
        for number, step in enumerate(steps)
        for unit in step.snapshot.get("infected") or step.snapshot.get("figures", ())
        if step.snapshot["seat"] == "director" and steps[number + 1].move.split()[0] in ("move", "step")
        if unit.get("moving")
        or unit.get("active")
        or unit.get("name", 0) == step.snapshot.get("status", {}).get("active")
    )
    page = opened(played(mission), number)
    assert page.eval_on_selector_all(
        "#board .ring.moving", "(all) => all.map((one) => one.parentNode.dataset.at)"
    ) == [square]
    assert "being moved" in page.inner_text("#legend")


def test_figures_on_one_square_all_show(opened):
    replay = played("first-steps")
    first = replay.steps[0]
    square = first.snapshot["heroes"]["sam"]["at"]
    crowd = [unit | {"at": square} for unit in first.snapshot["infected"]]
    page = opened(replace(replay, steps=[replace(first, snapshot=first.snapshot | {"infected": crowd})]))
    shown = boxes(page, f"#board .figure[data-at='{square}'] :is(.hero, .infected)")
    assert len(shown) == 3
    for one, other in combinations(shown, 2):
        assert any(
            one[high] <= other[low] + 1 or other[high] <= one[low] + 1
            for low, high in (("left", "right"), ("top", "bottom"))
        )


@pytest.mark.parametrize(
    ("mission", "goal", "status"),
    [
        ("plague-house", "drive off", "Cards left to find by searching: "),
        ("squad-breakout", "must reach an exit", "Phase of the round: player "),
        ("skirmish-street", "Take the supplies", "Survivors who have got away: 0 of 2"),
    ],
)
def test_a_companion_game_has_its_goal_and_its_status_in_words(opened, mission, goal, status):
    page = opened(played(mission), 3)
    assert goal in page.inner_text("#goal")
    assert status in page.inner_text("#goals")
    assert "wall" in page.inner_text("#legend")


def test_space_plays_and_pauses_whichever_button_was_clicked(opened):
    page = opened(played("first-steps"))
    for button in ("later", "back", "zoom"):
        page.click(f"#{button}")
        before = step_of(page)
        page.evaluate("""() => {
            window.labels = [];
            new MutationObserver(() => labels.push(play.textContent)).observe(play, { childList: true });
        }""")
        page.keyboard.press("Space")
        page.keyboard.press("Space")
        labels = page.evaluate("labels")
        assert (labels[0], labels[-1]) == ("Pause", "Play")
        assert 0 <= step_of(page) - before <= 3


@pytest.mark.parametrize(
    "replay", [two_floors, lambda: played("supply-run"), lambda: played("skirmish-rivals")]
)
def test_the_log_stays_readable_and_no_label_is_clipped(opened, replay):
    page = opened(replace(replay(), players=dict.fromkeys(replay().players, "runs/" + "long" * 30)), 20)
    (log,), (board,) = boxes(page, "#log"), boxes(page, "#board")
    assert log["height"] >= 150
    assert page.viewport_size["width"] < 800 or log["bottom"] <= page.viewport_size["height"]
    assert all(inside(box, board) for box in boxes(page, "#board text"))
    too_wide = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.id)"
    assert page.eval_on_selector_all("html, header, button, #moves p, #panel, #legend, #log", too_wide) == []


def test_a_replay_shows_its_page_in_a_notebook(opened):
    page = opened(replay := played("first-steps"))
    page.goto("about:blank")
    page.set_content(replay._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("#forward").click()
    assert frame.locator("#count").inner_text().startswith("Step 1 ")
