"""Keeps every released module and name importable after it has moved. New code uses the new names."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# Old name to new, as `module` or `module:name`, all within `bot`. A module's names go with it unless listed.
MOVED: dict[str, str] = {
    "board.mbf": "board.formats.mbf",
    "board.replays": "board.formats.replays",
    "board.text_format:MAX_LINES": "board.formats.grid:MAX_LINES",
    "board.text_format": "board.formats.text",
    "cli.app:main": "cli.main:main",
    "cli.commands.analyze:CLIPBOARD": "cli.inputs:CLIPBOARD",
    "cli.demo_stage": "practice.display",
    "cli.demo_stage:open_stage": "practice.display:open_demo_display",
    "cli.dry_run": "cli.playing",
    "cli.playing:compile_player": "play.session:compile_player",
    "cli.stats_tables:SEPARATE_COUNTS": "render.log_report:SEPARATE_COUNTS",
    "cli.stats_tables:WHAT_LUCK_IS": "render.log_report:WHAT_LUCK_IS",
    "cli.stats_tables:WHY_APART": "render.log_report:WHY_APART",
    "cli.subjects": "subjects",
    "cli.watch_report:HINTS_KEY": "render.hint_text:HINTS_KEY",
    "desktop.win32:Input": "desktop.win32:InputEvent",
    "desktop.windows:to_absolute": "desktop.send_input:to_absolute",
    "journal.database:TABLES": "journal.schema:TABLES",
    "journal.statistics:Group": "journal.statistics:GameGroup",
    "lab.batches:Outcome": "lab.batches:BatchResults",
    "lab.batches:Total": "lab.batches:WorkTotal",
    "lab.clearing": "lab.all_seeing_game",
    "lab.clearing:Clearing": "lab.all_seeing_game:AllSeeingGame",
    "lab.review": "review.judging",
    "lab.simulation:Table": "lab.simulation:HiddenBoard",
    "lab.study_rules:Method": "lab.study_rules:StudyMethod",
    "lab.twins": "lab.dead_groups",
    "lab.win_rates:set_table": "lab.win_rates:hidden_board",
    "player": "play",
    "player.checkup": "live.doctor",
    "player.checkup:Finding": "checkup:Finding",
    "player.checkup:check_up": "checkup:check_up",
    "player.dialogs": "live.dialogs",
    "player.finding": "live.locator",
    "player.finding:Scout": "live.locator:BoardLocator",
    "player.finding:Target": "live.found_board:FoundBoard",
    "player.game": "play.game",
    "player.hand": "live.guarded_input",
    "player.hand:Hand": "live.guarded_input:GuardedInput",
    "player.known_games": "live.known_games",
    "player.learning": "learn.session",
    "player.learning:Hints": "learn.session:LearnOptions",
    "player.ledger": "play.pending_clicks",
    "player.ledger:Ledger": "play.pending_clicks:PendingClicks",
    "player.lesson": "learn.trial_game",
    "player.lesson:Lesson": "learn.trial_game:TrialGame",
    "player.notebook": "learn.cluster_labels",
    "player.notebook:Notebook": "learn.cluster_labels:ClusterLabels",
    "player.options": "play.options",
    "player.pace": "live.pace",
    "player.place": "live.window_position",
    "player.place:Place": "live.window_position:WindowPosition",
    "player.place:place_around": "live.window_position:window_around",
    "player.place:place_at": "live.window_position:window_position_at",
    "player.plan": "play.plan",
    "player.probe": "learn.unknown_board",
    "player.probe:Probe": "learn.unknown_board:UnknownBoard",
    "player.restart": "live.restart",
    "player.restart:playable_board": "play.new_game:playable_board",
    "player.rig": "live.devices",
    "player.rig:Rig": "live.devices:Devices",
    "player.rig:real_rig": "live.devices:real_devices",
    "player.seat": "play.board_session",
    "player.seat:Seat": "play.board_session:BoardSession",
    "player.session": "play.session",
    "player.sight": "live.trusted_reader",
    "player.sight:Sight": "live.trusted_reader:TrustedReader",
    "player.stop": "live.stop",
    "player.total": "live.total",
    "player.total:Total": "board.total:MineTotal",
    "player.trust": "live.frame_checks",
    "player.verdict": "play.verdict",
    "player.waiting": "live.waiting",
    "player.watching": "watch",
    "player.watching.clicks": "watch.clicks",
    "player.watching.following": "watch.following",
    "player.watching.frames": "watch.frames",
    "player.watching.frames:Sighting": "watch.frames:Observation",
    "player.watching.lookout": "watch.observer",
    "player.watching.lookout:LOOKS_AVERAGED": "watch.observer:FRAMES_AVERAGED",
    "player.watching.lookout:Lookout": "watch.observer:BoardObserver",
    "player.watching.session": "watch.session",
    "player.watching.session:Watch": "watch.session:WatchSession",
    "player.watching.watched_game": "watch.watched_game",
    "practice.record:Click": "practice.record:ReceivedClick",
    "practice.record:Record": "practice.record:InputRecord",
    "practice.table": "practice.controls",
    "practice.table:Table": "practice.controls:GameControls",
    "render.animation:Frame": "render.animation:GifFrame",
    "render.board_picture:BLUE": "render.marks:BLUE",
    "render.board_picture:Colour": "render.marks:Colour",
    "render.board_picture:GREEN": "render.marks:GREEN",
    "render.board_picture:ORANGE": "render.marks:ORANGE",
    "render.board_picture:PURPLE": "render.marks:PURPLE",
    "render.board_picture:RED": "render.marks:RED",
    "render.board_picture:TINT_OPACITY": "render.marks:TINT_OPACITY",
    "render.examination:findings_lines": "render.report_text:findings_lines",
    "render.log_plot:CHINESE_FONTS": "render.fonts:CHINESE_FONT_FILES",
    "solver.counting": "solver.count.enumeration",
    "solver.counting:Stage": "solver.count.enumeration:MineRange",
    "solver.counting:plan_stages": "solver.count.enumeration:plan_ranges",
    "solver.dead": "solver.guess.dead_groups",
    "solver.dead:Group": "solver.guess.dead_groups:DeadGroup",
    "solver.dead:dead_groups": "solver.explain.dead_guesses:dead_groups",
    "solver.endgame": "solver.endgame.search",
    "solver.endgame:Level": "solver.endgame.search:SearchLevel",
    "solver.exact": "solver.endgame.regions",
    "solver.exact:solve_enlisted": "solver.endgame.regions:solve_listed",
    "solver.explanation": "solver.explain.steps",
    "solver.explanation:Stage": "solver.explain.steps:ProofStage",
    "solver.faults": "solver.explain.contradictions",
    "solver.features": "solver.guess.describing",
    "solver.field:apply_single_clues": "solver.deduce.single_clues:apply_single_clues",
    "solver.first_click": "solver.guess.first_click",
    "solver.frontier": "solver.count.frontier",
    "solver.frontier:Box": "solver.count.frontier:CellGroup",
    "solver.frontier:CLEAR_BOX": "solver.count.frontier:SAFE_GROUP",
    "solver.frontier:FIRST_BOX": "solver.count.frontier:FIRST_GROUP",
    "solver.frontier:INTERIOR_BOX": "solver.count.frontier:INTERIOR",
    "solver.frontier:MINE_BOX": "solver.count.frontier:MINE_GROUP",
    "solver.frontier_layouts": "solver.count.frontier_layouts",
    "solver.guesser": "solver.guess.guesser",
    "solver.guesser:Guess": "solver.guess.guesser:ChosenGuess",
    "solver.guesser:Method": "solver.guess.guesser:GuessMethod",
    "solver.guessing": "solver.guess.choice",
    "solver.listing": "solver.endgame.setup",
    "solver.listing:Limit": "solver.endgame.setup:ClueBits",
    "solver.listing:Listing": "solver.endgame.setup:EndgameSetup",
    "solver.lookahead": "solver.guess.lookahead",
    "solver.outlook": "solver.guess.risk_snapshot",
    "solver.outlook:Outlook": "solver.guess.risk_snapshot:RiskSnapshot",
    "solver.rref": "solver.deduce.rref",
    "solver.sampling": "solver.count.sampling",
    "solver.shortlist": "solver.guess.shortlist",
    "solver.shortlist:Candidate": "solver.guess.shortlist:ScoredSpot",
    "solver.shrinking": "solver.explain.smallest_subset",
    "solver.subtraction": "solver.deduce.subtraction",
    "solver.survey": "solver.guess.position_features",
    "solver.survey:Survey": "solver.guess.position_features:PositionFeatures",
    "solver.survey:take_survey": "solver.guess.position_features:measure_geometry",
    "solver.sweep": "solver.count.sweep",
    "solver.sweep:Step": "solver.count.sweep:ClueUpdate",
    "solver.traps": "solver.guess.coin_tosses",
    "solver.traps:Trap": "solver.guess.coin_tosses:CoinToss",
    "solver.traps:Traps": "solver.guess.coin_tosses:CoinTosses",
    "solver.traps:find_traps": "solver.guess.coin_tosses:find_coin_tosses",
    "solver.value": "solver.guess.value",
    "vision.album": "vision.unknown.tile_clusters",
    "vision.album:Album": "vision.unknown.tile_clusters:TileClusters",
    "vision.album:Looks": "vision.unknown.tile_clusters:Clusters",
    "vision.consistency": "vision.check.consistency",
    "vision.consistency:around": "board.position:count_around",
    "vision.consistency:status_of": "board.position:game_status",
    "vision.counter": "vision.window.counter",
    "vision.deciphering": "vision.unknown.labelling",
    "vision.deciphering:decipher_numbers": "vision.unknown.labelling:decipher",
    "vision.extent": "vision.match.extent",
    "vision.features": "vision.match.features",
    "vision.fitting": "vision.match.fitting",
    "vision.grids": "vision.grid.lines",
    "vision.lattice": "vision.grid.lattice",
    "vision.learning": "learn.from_pictures",
    "vision.learning:LearningError": "learn.self_check:LearningError",
    "vision.newcomers": "skin_store",
    "vision.numerals": "vision.match.new_tiles",
    "vision.numerals:DIGITS": "vision.unknown.labelling:DIGITS",
    "vision.periods": "vision.grid.periods",
    "vision.reading:TotalSource": "board.total:TotalSource",
    "vision.screenshot": "screenshot",
    "vision.sheet": "learn.sheet",
    "vision.skins:save_skin": "skin_store:save_skin",
    "vision.surroundings": "vision.window.surroundings",
    "vision.templates": "vision.match.templates",
    "vision.tints": "vision.match.tints",
    "vision.wholeness": "vision.check.wholeness",
}
_HAVE_OLD_NAMES = {f"bot.{old.partition(':')[0]}" for old in MOVED}
_HAVE_OLD_NAMES |= {module.rpartition(".")[0] for module in _HAVE_OLD_NAMES}


def old_attribute(module: str, name: str) -> Any:
    """What `name` in `module` has become."""
    old = module.removeprefix("bot.")
    if f"{old}:{name}" in MOVED:
        return resolve_name(f"bot.{MOVED[f'{old}:{name}']}")
    if f"{module}.{name}".removeprefix("bot.") in MOVED:
        return import_module(f"{module}.{name}")
    if old in MOVED and not name.startswith("__"):
        return getattr(import_module(f"bot.{MOVED[old]}"), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class OldNameFinder:
    """Gives each module with old names a `__getattr__`, and stands in for the modules that are gone."""

    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        if name not in _HAVE_OLD_NAMES:
            return None
        specs = (finder.find_spec(name, path) for finder in sys.meta_path if finder is not self)
        spec = next((spec for spec in specs if spec and spec.origin), None)
        if spec is None:
            return ModuleSpec(name, _Loader(None), is_package=True)  # type: ignore[arg-type]
        spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
        return spec


class _Loader:
    def __init__(self, real: Any) -> None:
        self._real = real

    def create_module(self, _: ModuleSpec) -> None:
        """None asks for a plain module."""

    def exec_module(self, module: ModuleType) -> None:
        if self._real:
            self._real.exec_module(module)
        vars(module)["__getattr__"] = partial(old_attribute, module.__name__)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)
