// What the pad will hold once the waiting taps are saved, so that the cursor never waits for the link.
// It decides nothing: a tap that rests on a wrong guess names a box as it never was, and is refused.
"use strict";
var foresight = live.ours(function () {
  var SECRET = JSON.parse(document.getElementById("boxes").getAttribute("data-words")).secretMark;

  function copy(value) {
    return JSON.parse(JSON.stringify(value));
  }

  function isEmpty(tile, part) {
    return !tile.boxes[part].was;
  }

  function empty(round, part) {
    return round.tiles.filter(function (tile) { return isEmpty(tile, part); });
  }

  function sum(tiles, part) {
    return tiles.reduce(function (total, tile) { return total + tile.boxes[part].value; }, 0);
  }

  function tileOf(round, player) {
    return round.tiles.filter(function (tile) { return tile.player === player; })[0];
  }

  function counts(round) {
    return round.tiles.map(function (tile) { return tile.boxes.tricks.was; }).join();
  }

  function isTallied(round) {
    return round.tiles.some(function (tile) { return !isEmpty(tile, "tricks") || tile.boxes.bonus.value || tile.boxes.bonus.names; });
  }

  function barred(round, tile) {
    var others = round.tiles.slice(0, -1), closing = round.cards - sum(others, "bids");
    var bidsLast = others.indexOf(tile) < 0 && !others.some(function (other) { return isEmpty(other, "bids"); });
    return bidsLast && round.closing_bids.indexOf(closing) >= 0 ? tile.barred.concat(closing) : tile.barred;
  }

  // What accepting the rest would write in each empty count, or null if there is no single way.
  function forced(round) {
    var left = round.cards - sum(round.tiles, "tricks"), waiting = empty(round, "tricks").length;
    if (!waiting) return left > 0 && left <= round.most_unwon ? 0 : null;
    return left === 0 || (left > 0 && waiting === 1 && !round.most_unwon) ? left : null;
  }

  function numberBox(value) {
    return { value: value, was: value === null ? "" : String(value) };
  }

  function bonusBox(value, names) {
    return { value: value, names: names, was: value + ":" + names };
  }

  function newBox(pad, round, old, job) {
    var tap = job.tap, clears = tap.action === "clear";
    if (tap.part === "bonus") {
      return clears ? bonusBox(0, 0) : bonusBox(old.value + job.worth, old.names + (tap.text ? 1 : 0));
    }
    if (tap.part === "bids" && round.secret && empty(round, "bids").length) {
      return { value: pad.seat ? tap.value : null, was: SECRET };
    }
    return numberBox(clears ? null : tap.value);
  }

  // Who goes out decides the next round's table and hand, which only the server can tell.
  function score(view) {
    var round = view.rounds.shift();
    view.scored = round;
    view.counting = false;
    round.tiles.forEach(function (tile) {
      if (!view.lives.length) return;
      view.lives[tile.player] -= round.worst_losses[Math.abs(tile.boxes.bids.value - tile.boxes.tricks.value)];
      if (!(view.lives[tile.player] > 0)) view.rounds = [];
    });
    if (!view.rounds.length) view.unknown = true;
  }

  // A changed bid may bar the last one, which is then made again.
  function reopenTheLastBid(round) {
    var last = round.tiles[round.tiles.length - 1];
    if (barred(round, last).indexOf(last.boxes.bids.value) >= 0) last.boxes.bids = numberBox(null);
  }

  function write(view, pad, round, job) {
    var tap = job.tap, tile = tileOf(round, tap.player), old = tile.boxes[tap.part];
    if (old.was !== tap.was || job.isBarred) return;
    tile.boxes[tap.part] = newBox(pad, round, old, job);
    view.undoes = job.undoes;
    if (pad.screen !== "round" || pad.seat || round !== view.rounds[0]) return;
    if (tap.part === "bids") reopenTheLastBid(round);
    if (empty(round, "bids").length) view.counting = false;
    if (tap.part === "tricks" && !empty(round, "tricks").length && sum(round.tiles, "tricks") === round.cards) score(view);
  }

  function accept(view, pad, round, job) {
    var rest = forced(round);
    if (pad.seat || rest === null || counts(round) !== job.tap.was) return;
    empty(round, "tricks").forEach(function (tile) { tile.boxes.tricks = numberBox(rest); });
    view.undoes = job.undoes;
    score(view);
  }

  function after(view, pad, job) {
    var tap = job.tap;
    var round = [view.rounds[0], view.scored].filter(function (open) {
      return open && open.fingerprint === tap.fingerprint;
    })[0];
    switch (tap.action) {
      case "write":
      case "clear":
        if (round) write(view, pad, round, job);
        return view;
      case "count":
        if (round && round === view.rounds[0] && !empty(round, "bids").length) {
          view.counting = true;
          view.undoes = job.undoes;
        }
        return view;
      case "accept":
        if (round && round === view.rounds[0]) accept(view, pad, round, job);
        return view;
      case "allow":
      case "refuse":
        return view;
      default:
        if (job.restores && tap.fingerprint === pad.since) return copy(job.restores);
        view.unknown = true;
        return view;
    }
  }

  // `unknown` says that only the server can tell what comes next.
  function viewOf(pad, jobs) {
    var view = { rounds: pad.rounds, scored: pad.scored, counting: pad.counting, lives: pad.lives, undoes: pad.undo && pad.undo.note, unknown: false };
    return jobs.reduce(function (before, job) { return after(before, pad, job); }, jobs.length ? copy(view) : view);
  }

  function stageOf(view, pad) {
    if (view.unknown) return "unknown";
    if (pad.screen !== "round") return pad.screen;
    if (empty(view.rounds[0], "bids").length) return "bidding";
    return view.counting || isTallied(view.rounds[0]) ? "counting" : "playing";
  }

  // The kinds of box that can be written in now, each with its round. The usual one comes first.
  function openParts(view, pad) {
    var stage = stageOf(view, pad), takesBonuses = pad.bonus_keys.length > 0, parts = pad.parts, open;
    if (stage === "unknown") return [];
    if (pad.screen === "round" && !pad.seat) {
      parts = stage !== "counting" ? ["bids"] : takesBonuses ? ["tricks", "bids", "bonus"] : ["tricks", "bids"];
    }
    open = parts.map(function (part) { return { part: part, round: view.rounds[0] }; });
    if (takesBonuses && view.scored && (stage === "bidding" || stage === "result" || pad.seat)) {
      open.push({ part: "bonus", round: view.scored, isLate: true });
    }
    return open;
  }

  // As on the table screen: a bid is due by turn, and counts go clockwise from the last one.
  function nextEmpty(round, part, lastCount) {
    var goesOn = part === "tricks" && lastCount && lastCount.fingerprint === round.fingerprint;
    var start = goesOn ? round.tiles.indexOf(tileOf(round, lastCount.player)) + 1 : 0;
    var inTurn = round.tiles.slice(start).concat(round.tiles.slice(0, start));
    return inTurn.filter(function (tile) { return isEmpty(tile, part); })[0];
  }

  // The part and round on show, and any `tile` that a number would go to. `placed` is where the
  // person has put the cursor.
  function cursorOf(view, pad, placed, lastCount) {
    var open = openParts(view, pad), usual = open[0] && !open[0].isLate ? open[0] : null;
    var chosen = open.filter(function (one) {
      return placed && one.part === placed.part && one.round.fingerprint === placed.fingerprint;
    })[0];
    var shown = chosen || usual, tile;
    if (!shown) {
      return { round: view.rounds[0] || view.scored, part: view.counting || !view.rounds.length ? "tricks" : "bids" };
    }
    if (pad.seat) tile = tileOf(shown.round, pad.seat.player);
    else if (chosen && placed.player !== null) tile = tileOf(shown.round, placed.player);
    else if (shown === usual) tile = nextEmpty(shown.round, shown.part, lastCount);
    return { round: shown.round, part: shown.part, tile: tile, isPlaced: !!chosen, isUsual: shown === usual, isLate: !!shown.isLate };
  }

  return {
    viewOf: viewOf, stageOf: stageOf, openParts: openParts, cursorOf: cursorOf,
    isEmpty: isEmpty, empty: empty, sum: sum, counts: counts, isTallied: isTallied, barred: barred, forced: forced
  };
})();
