"""Two friends, each with a store of their own, and only links between them."""

import json
import random
from pathlib import Path

import pytest
from service.client import Client, Seat

from tictacflow.service import links

OLD_LINKS = (Path(__file__).parent / "released" / "links.txt").read_text().split()


class Copy(Seat):
    def send(self):
        link = self.view["message"]["link"]
        assert not self.post("send", link=link)[1]["message"]["unsent"]
        return link

    def open(self, link, **fields):
        status, answer = self.post("receive", link=link, **fields)
        return answer["remark"] if status == 200 else (status, answer["message"])

    def tell(self, friend, steps):
        self.play(steps)
        assert friend.open(self.send()) == ""
        return friend.view

    @property
    def headline(self):
        view = self.view
        return view["players"][view["message"]["seat"]]["headline"]


def begin(game="classic", **fields):
    made = Client().create(game, opponent="local", **fields)
    assert made.post("send", second=False)[0] == 200
    return Copy(made.client, made.id, made.token)


def join(link, name="Ben"):
    copy = Copy(Client(), link[1:].partition("/")[0], None)
    assert copy.open(link) == ""
    copy.token = copy.post("join", name=name)[1]["token"]
    return copy


def friends(game="classic", steps="b2", **fields):
    ann = begin(game, **fields)
    ann.play(steps)
    return ann, join(ann.send())


def scores(view):
    return {player["name"]: player["points"] for player in view["players"]}


def test_a_whole_match_travels_with_its_names_and_score():
    ann = begin()
    assert ann.play("b2")["message"]["unsent"]
    assert ann.headline == "Now send it to Player 2"
    ben = join(ann.send())
    assert (ben.headline, ben.view["news"]) == ("Your turn", "Ann played b2.")
    ben.tell(ann, "a1")
    assert (ben.headline, ben.attempt("c3")[0]) == ("Waiting for Ann", 403)
    told = ann.tell(ben, "resign rematch")
    assert told["news"] == "Game 1: Ben wins by resignation. Ann resigned. Ann started a rematch."
    assert ben.tell(ann, "c3 draw")["offer_text"] == "Ben offers a draw."
    told = ann.tell(ben, "accept finish")
    assert (told["headline"], scores(told)) == ("Ben wins the match", {"Ann": 1, "Ben": 3})
    assert (scores(ann.view), len(ann.client.values)) == (scores(told), 1)


def test_an_offer_is_its_makers_and_may_be_declined_or_withdrawn():
    ann, ben = friends()
    assert ann.tell(ben, "draw")["offer"] == {"kind": "draw", "by": 0, "declined": False}
    assert ann.attempt("accept")[0] == 409
    assert ben.tell(ann, "decline a1")["news"] == "Ben declined the draw. Ben played a1."
    ann.tell(ben, "draw")
    assert (ann.headline, ben.headline) == ("Waiting for Ben", "Your turn")
    assert ann.tell(ben, "withdraw")["news"].endswith("Ann withdrew the offer of a draw.")


def test_what_is_unsent_is_simply_undone_and_what_was_sent_needs_consent():
    ann, ben = friends()
    assert not ben.play("a1 undo resign undo draw withdraw")["message"]["unsent"]
    assert ben.tell(ann, "c3")["news"] == "Ben played c3."
    assert ben.tell(ann, "undo")["offer_text"] == "Ben asks to take back a move."
    assert ann.tell(ben, "accept")["news"] == "Ann agreed, and Ben took back c3."
    assert ben.tell(ann, "a3")["moves"] == ["b2", "a3"]


def test_swap2s_choices_and_passes_travel_and_cells_keep_their_names():
    ann, ben = friends("renju", "h8 h9 j10", swap2=True)
    told = ben.tell(ann, "place_two a1 a2")["with_stones"]["news"]
    assert told.startswith("Ben chose to place two more stones. Ben placed White at a15.")
    assert ann.tell(ben, "play_o pass")["news"] == "Ann chose to play O. Ann passed."
    assert ben.view["holders"] == {"X": 1, "O": 0}


def test_an_older_link_never_winds_the_match_back():
    ann, ben = friends()
    sent = [ann.send()]
    for mover, other, steps in [(ben, ann, "a1 undo c3"), (ann, ben, "undo"), (ben, ann, "accept")]:
        mover.tell(other, steps)
        sent.append(mover.send())
    for copy in (ann, ben):
        before = copy.view
        assert ["further on" in copy.open(link) for link in sent] == [True, True, True, False]
        assert copy.view == before


def test_a_link_that_contradicts_the_match_says_so_and_is_followed_only_if_asked():
    ann, ben = friends()
    ann.play("resign")
    ben.play("a1")
    link = ben.send()
    assert ann.open(link) == (409, "This link contradicts your match. Ben played a1.")
    assert ann.view["outcome"]
    assert ann.open(link, overrule=True) == ""
    assert ann.tell(ben, "c3")["moves"] == ["b2", "a1", "c3"]


@pytest.mark.parametrize(
    ("first", "hers", "his"),
    [("b2", "draw", "a1"), ("b2", "draw", "draw"), ("resign", "rematch", "rematch b2")],
)
def test_links_that_cross_leave_both_with_the_same_match(first, hers, his):
    ann, ben = friends(steps=first)
    ann.play(hers)
    ben.play(his)
    to_ben, to_ann = ann.send(), ben.send()
    assert "crossed" in ann.open(to_ann)
    assert "nothing has changed" in ben.open(to_ben)
    assert [ann.view[key] for key in ("moves", "offer", "game")] == [
        ben.view[key] for key in ("moves", "offer", "game")
    ]


def test_a_name_outlasts_a_link_that_was_sent_before_it_was_known():
    ann, ben = friends()
    assert list(scores(ann.tell(ben, "resign rematch"))) == ["Ann", "Ben"]


def test_a_player_may_change_browsers_and_may_look_at_their_own_link():
    ann, ben = friends()
    laptop = Copy(Client(), ann.id, None)
    laptop.open(ann.send())
    ben.play("a1")
    laptop.open(ben.send())
    laptop.token = laptop.post("join")[1]["token"]
    laptop.tell(ben, "c3")
    view = ben.tell(ann, "a3")
    assert (view["ply"], view["seat"], list(scores(view))) == (4, 0, ["Ann", "Ben"])


def test_five_games_of_a_hundred_moves_fit_in_a_message():
    rng = random.Random(3)  # With this seed, nobody makes five.
    cells = [f"{column}{row}" for column in "abcdefghijklmno" for row in range(1, 16)]
    steps = []
    for game in range(5):
        steps += [f"{(game + ply) % 2}{cell}" for ply, cell in enumerate(rng.sample(cells, 100))]
        steps += ["0resign", "1rematch"]
    names = ["Анна-Мария Константинопольская", "王小明" * 13]
    held = ["abcdefghjkmn", 0, "Game: gomoku", False, names, " ".join(steps[:-1])]
    view = join(links.packed(held[0], json.dumps(held)), "").view
    assert (view["game"], view["ply"]) == (4, 100)
    assert len(f"https://example.github.io/tic-tac-flow/#game/{view['message']['link']}") < 2000


def test_a_link_opens_whatever_was_added_and_is_refused_if_it_was_cut_or_changed():
    ann, ben = friends()
    link = ann.send()
    for added in (".", ").", "?fbclid=IwAR0_x", "&utm_source=chat", "%20and", "…", "see"):
        assert join(link + added).view["moves"] == ["b2"]
    spoilt = [link[:length] for length in range(len(link) - 2)] + [f"{link[:40]}2{link[40:]}"]
    assert {ben.open(text) for text in spoilt} == {(422, f"T{links.DAMAGED[1:]}.")}
    assert ben.open(begin().send())[0] == 422


@pytest.mark.parametrize("steps", ["0b2 0a1", "0b2 1b2", "0accept", "2b2", "0", "0redo", 5, None])
def test_a_link_can_hold_nothing_illegal(steps):
    copy = Copy(Client(), "id", None)
    link = links.packed("id", json.dumps(["id", 0, "Game: classic", False, ["A", "B"], steps]))
    assert (copy.open(link)[0], copy.client.values) == (422, {})


@pytest.mark.parametrize("added", ["", ".", "?fbclid=IwAR0_x", "&utm_source=chat"])
def test_links_from_the_last_release_open(client, added):
    views = [Seat(client, **client.post("links", link=link + added)).view for link in OLD_LINKS]
    told = [view["last_move"] for view in views]
    assert told == ["Ann played b2.", "Zoë passed.", "Ben played a1."]
    assert views[2]["headline"] == "Ben wins"


def test_a_game_from_an_old_link_goes_on_as_a_match_by_message(client):
    ben = Copy(client, **client.post("links", link=OLD_LINKS[0]))
    ben.play("a1")
    ben.post("send", second=True)
    ann = join(ben.send(), "")
    assert (ben.headline, ann.headline) == ("Waiting for Ann", "Your turn")
    assert ann.tell(ben, "c3")["moves"] == ["b2", "a1", "c3"]
