// Correcting a turn on the sheet, inserting a forgotten one, or removing one.

import { isRefusal, Refusal } from "../../../api/http.js";
import { openForm } from "../../../ui/dialogs.js";
import { h } from "../../../ui/dom.js";
import { askPoints } from "../../../ui/keypad.js";
import { nameOf } from "../../../ui/names.js";
import { words } from "../../../words/words.js";
import { result } from "../play/news.js";
import { rounds, scoreOf, titleOf, totals } from "./rounds.js";

/**
 * @import { Game, Move, Problem, SheetTurn } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 *
 * @typedef {object} Proposal a correction, and what it would lead to
 * @property {Move} move
 * @property {Game} game as it is now
 * @property {ReturnType<Session["preview"]>} after null where only the server can tell
 * @property {Problem} [conflict] why later play would be dropped
 */

/** @param {Session} session @param {Game} game @param {SheetTurn} turn the one that was tapped */
export function mendTurn(session, game, turn) {
  const title = titleOf(game, turn);

  /** A correction that only changes a score needs no second look. @param {number} points */
  async function correct(points) {
    const proposal = propose(session, turn, { type: "correct", turn: turn.number, points });
    if (proposal.conflict || !proposal.after || mayReopen(proposal))
      showProposal(session, turn, proposal, title);
    else await session.enter(proposal.move, proposal.game.version);
  }

  function insert() {
    keypad.close();
    const hint = words.insertHint(nameOf(game, turn.player), turn.round);
    askPoints(words.forgottenTurn, hint, async (points) => {
      const move = { type: "insert_turn", before: turn.number, points };
      showProposal(session, turn, propose(session, turn, move), words.forgottenTurn);
    });
  }

  async function remove() {
    keypad.close();
    const move = { type: "remove_turn", turn: turn.number };
    showProposal(session, turn, propose(session, turn, move), words.removeTurn);
  }

  const keypad = askPoints(title, words.correctHint(scoreOf(turn)), correct, () =>
    h(
      "div.changes.mend",
      {},
      h("button", { onclick: insert }, words.insertTurn),
      h("button", { onclick: () => session.attempt(remove()) }, words.removeTurn),
    ),
  );
}

/**
 * Play may have gone on since the turn was tapped. That is no matter while the turn is the same.
 * @param {Session} session
 * @param {SheetTurn} turn
 * @param {Move} move
 * @returns {Proposal}
 */
function propose(session, turn, move) {
  const [{ game }, now] = [session, session.turns[turn.number - 1]];
  if (!game || !now || !sameTurn(now, turn)) throw new Refusal({ code: "stale_version" });
  try {
    return { move, game, after: session.preview(move) };
  } catch (/** @type {any} */ error) {
    if (!isRefusal(error, "correction_conflict")) throw error;
    return dropping(session, { move, game, after: null }, error.problem);
  }
}

/** @param {Session} session @param {Proposal} proposal @param {Problem} conflict @returns {Proposal} */
function dropping(session, proposal, conflict) {
  const move = { ...proposal.move, drop_later: true };
  return { ...proposal, move, after: session.preview(move), conflict };
}

/** @param {SheetTurn} one @param {SheetTurn} other */
const sameTurn = (one, other) =>
  one.player === other.player && one.outcome === other.outcome && one.points === other.points;

/** A game that has a rematch stays finished by itself. @param {Proposal} proposal */
const mayReopen = ({ game, after }) => !game.turn && !game.rematch && (!after || after.game.turn);

/**
 * Shows who would get what, and saves it on a yes.
 * @param {Session} session
 * @param {SheetTurn} turn
 * @param {Proposal} first
 * @param {string} title
 */
function showProposal(session, turn, first, title) {
  let proposal = first;
  let before = session.turns;
  let finish = false;

  async function save() {
    try {
      await session.enter({ ...proposal.move, finish }, proposal.game.version);
    } catch (/** @type {any} */ error) {
      // The dialog stays open, and shows what the same correction would lead to now.
      if (isRefusal(error, "correction_conflict"))
        proposal = dropping(session, proposal, error.problem);
      if (isRefusal(error, "stale_version")) {
        proposal = propose(session, turn, { ...proposal.move, drop_later: false });
        before = session.turns;
      }
      throw error;
    }
  }

  /** @param {boolean} disabled */
  function answers(disabled) {
    const answer = (/** @type {string} */ label, ends = false) => {
      const onclick = () => {
        finish = ends;
      };
      const style = proposal.conflict ? "button.grave" : "button.main";
      return h(style, { type: "submit", disabled, onclick }, label);
    };
    const { conflict, move } = proposal;
    if (!mayReopen(proposal))
      return answer(conflict ? words.drop(move.type, conflict.turns_dropped) : words.save);
    return [
      h("p", {}, proposal.after ? words.reopens : words.mayReopen),
      h("div.changes", {}, answer(words.playOn), answer(words.endThere, true)),
    ];
  }

  openForm(
    title,
    ({ busy, fault }) => [
      explanation(proposal, turn).map((text) => h("p", {}, text)),
      proposal.after && [
        h(
          "section.round",
          {},
          h("h3.muted", {}, words.totals),
          totals(proposal.after.game, proposal.game),
        ),
        rounds(proposal.after.game, proposal.after, { before, firstRound: turn.round }),
      ],
      h("div.sticky", {}, fault, answers(busy)),
    ],
    save,
  );
}

/** @param {Proposal} proposal @param {SheetTurn} turn @returns {string[]} */
function explanation(proposal, turn) {
  const { move, game, after, conflict } = proposal;
  const name = nameOf(game, turn.player);
  const what = [
    move.type === "insert_turn" && words.inserts(name, turn.round, move.points ?? 0),
    move.type === "remove_turn" && words.removes(name, turn.round),
    after ? howItStands(proposal, after.game) : words.serverWorksItOut,
  ];
  const why = conflict && [
    words.conflict(nameOf(game, conflict.player), conflict.round),
    words.conflictCauses[conflict.cause] ?? words.conflictCauses.other,
    words.dropHelp(conflict.turns_dropped),
  ];
  return [why ?? [], what].map((part) => part.filter(Boolean).join(" ")).filter(Boolean);
}

/** @param {Proposal} proposal @param {Game} after */
function howItStands(proposal, after) {
  if (!after.turn) return result(after);
  return !mayReopen(proposal) && words.isUpThen(nameOf(after, after.turn.player));
}
