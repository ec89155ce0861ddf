"""Who may use each route. A route that is missing here fails `test_routes.py`."""

# Each is the set of phones, by the link they came by, that must get through.
MEMBERS = frozenset({"member"})
SCORERS = MEMBERS | {"score link"}
WATCHERS = SCORERS | {"watch link"}
SPECTATORS = MEMBERS | {"ranking link", "table link"}
ANY_GROUP = MEMBERS | {"another group"}
"""The page is about the phone's own group, whichever that is."""
ANY_LINK = WATCHERS | ANY_GROUP | {"another session", "table link"}
"""But for a ranking's, which opens nothing else."""
REPLACED = {f"replaced {kind} link" for kind in ("session", "group", "ranking")}
ANYONE = ANY_LINK | REPLACED | {"no link", "ranking link"}

ADMITS = {
    "GET data.after_reload": ANY_GROUP,
    "GET data.export": ANY_GROUP,
    "GET data.show": ANY_GROUP,
    "POST data.undo": ANY_GROUP,
    "POST data.upload": ANY_GROUP,
    "POST details.move": MEMBERS,
    "POST details.move_to_bin": MEMBERS,
    "POST details.restore": MEMBERS,
    "POST details.save": SCORERS,
    "GET details.show": SCORERS,
    "GET downloads.all_results": ANY_GROUP,
    "GET downloads.all_rounds": ANY_GROUP,
    "GET downloads.rounds": WATCHERS,
    "GET downloads.session_file": WATCHERS,
    "GET downloads.sheet": WATCHERS,
    "GET evening.live": ANY_GROUP,
    "GET evening.show": ANY_GROUP,
    "GET health.check": ANYONE,
    "POST history.empty_bin": ANY_GROUP,
    "GET history.show": ANY_GROUP,
    "GET history.show_bin": ANY_GROUP,
    "GET home.show": ANYONE,  # without a link it is the front page, where sign-up is open
    "GET groups.confirm_deleting": ANY_GROUP,
    "POST groups.delete": MEMBERS,
    "GET groups.download_link": ANY_GROUP,
    "GET groups.show": ANY_GROUP,
    "GET join.follow": frozenset(),  # tried with a key that has been replaced
    "POST groups.rename": MEMBERS,
    "POST groups.replace_link": MEMBERS,
    "POST groups.switch": MEMBERS,
    "GET session.correct": SCORERS,
    "POST session.correct": SCORERS,
    "GET session.entry": SCORERS,
    "GET session.rescore": SCORERS,
    "POST session.rescore": SCORERS,
    "GET session.insert": SCORERS,
    "POST session.insert": SCORERS,
    "POST session.delete": SCORERS,
    "POST session.delete_uncounted": SCORERS,
    "GET session.reseat": SCORERS,
    "POST session.reseat": SCORERS,
    "GET past.choose": ANY_GROUP,
    "GET past.show": ANY_GROUP,
    "POST past.submit": ANY_GROUP,
    "GET join.paste": ANYONE,
    "POST players.hide": MEMBERS,
    "GET players.index": ANY_GROUP,
    "POST players.merge": MEMBERS,
    "POST players.rename": MEMBERS,
    "GET players.show": MEMBERS,
    "POST players.rename_at_table": MEMBERS,
    "GET players.at_table": MEMBERS,
    "POST result.save_value": SCORERS,
    "GET result.show": WATCHERS,
    "GET rules.at_table": WATCHERS,
    "GET rules.index": ANYONE,
    "GET rules.show": ANYONE,
    "GET session.board": WATCHERS,
    "GET session.live": WATCHERS,
    "GET session.record": SCORERS,
    "POST session.record": SCORERS,
    "POST session.redo": SCORERS,
    "POST session.rematch": SCORERS,
    "GET session.show": WATCHERS,
    "GET session.undone": SCORERS,
    "POST session.undo": SCORERS,
    "GET session.whole_sheet": WATCHERS,
    "GET setup.show": ANY_GROUP,
    "POST setup.submit": ANY_GROUP,
    "POST share.replace": MEMBERS,
    "GET share.show": SCORERS,
    "GET sign_up.show": ANYONE,
    "POST sign_up.submit": ANYONE,
    "GET import_preview.show": ANY_GROUP,
    "POST import_preview.submit": ANY_GROUP,
    "GET static": ANYONE,
    "GET stats.download": ANY_GROUP,
    "GET stats.player": MEMBERS,
    "GET stats.show": ANY_GROUP,
    "GET entrants.show": MEMBERS,
    "POST entrants.submit": MEMBERS,
    "GET ranking.download": MEMBERS,
    "GET ranking.download_tables": MEMBERS,
    "GET ranking.live": SPECTATORS,
    "GET ranking.show": SPECTATORS,
    "POST seats.add_late": MEMBERS,
    "GET seats.cards": MEMBERS,
    "GET seats.seating": MEMBERS,
    "GET seats.show": MEMBERS,
    "POST seats.swap": MEMBERS,
    "POST seats.take_off": MEMBERS,
    "POST tournament.draw": MEMBERS,
    "POST tournament.finish": MEMBERS,
    "GET tournament.live": MEMBERS,
    "POST tournament.redraw": MEMBERS,
    "POST tournament.reopen": MEMBERS,
    "POST tournament.replace_link": MEMBERS,
    "GET tournament.show": MEMBERS,
    "POST tournament.take_back": MEMBERS,
    "POST tournaments.delete": MEMBERS,
    "GET tournaments.edit": MEMBERS,
    "GET tournaments.index": ANY_GROUP,
    "POST tournaments.save_settings": MEMBERS,
    "GET tournaments.show": ANY_GROUP,
    "POST tournaments.submit": ANY_GROUP,
    "POST variants.change_house": MEMBERS,
    "POST variants.hide": MEMBERS,
    "GET variants.index": ANY_GROUP,
    "POST variants.merge": MEMBERS,
    "POST variants.rename": MEMBERS,
    "GET variants.show": MEMBERS,
}

NEED_THE_KEY = ("POST sync.index", "POST sync.pull", "POST sync.push")
"""No cookie lets a phone in. See `tests/sync/test_server.py`."""

FIELDS = {f"groups.{view}": {"group": 1} for view in ("delete", "rename", "replace_link", "switch")}
"""What a POST must bring besides its token to get past the access check."""


def arguments(endpoint, scene):
    """A value for every variable that an address may have."""
    return {
        "session_id": scene.session.removeprefix("/s/"),
        "tournament_id": scene.tournament.removeprefix("/t/"),
        "player_id": scene.player_id,
        "variant_id": scene.variant_id,
        "key": scene.replaced_key if endpoint == "join.follow" else "plain",
        "kind": "round",
        "index": 0,
        "link": "score",
        "version": "any",
        "table": "league",
        "filename": "style.css",
    }
