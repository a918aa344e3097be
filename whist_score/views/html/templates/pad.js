// The pad's cursor, what a press does, and what is said of one that is refused.
"use strict";
live.ours(function () {
  var REACTION = 1000, READING = 10000; // The time to notice a refusal, and to have read it.
  var MOST_STEPS_BACK = 20, MOST_LABELS = 6;
  var words = drawing.words;
  var pad = readPad(), now; // What the server last said, and what is drawn.
  var placed = null, lastCount = null, isMenu = false;
  var steps = []; // The page before each of our latest taps, for Undo to go back to at once.
  var refusal = null, said = "", lastSent;

  function readPad() {
    return JSON.parse(document.getElementById("pad").textContent);
  }

  // Refusals that come close together are told as one, so that none is gone before it is seen.
  function refuse(label) {
    if (!refusal || Date.now() > refusal.at + REACTION) refusal = { labels: [] };
    if (label && refusal.labels.indexOf(label) < 0) refusal.labels = refusal.labels.concat(label).slice(-MOST_LABELS);
    refusal.at = Date.now();
  }

  function ignore(button, reason) {
    refuse(button.firstChild.textContent);
    refusal.reason = refusal.reason || reason;
  }

  // A tap that was on its way when another was refused has often just fallen with that one.
  function showRefused(job, reason) {
    var earlier = refusal && job.madeAt <= refusal.at && refusal.reason;
    refuse(job.label);
    refusal.reason = earlier || reason;
  }

  function refusalText() {
    var inQuestion = document.querySelector(".question .alarm");
    if (!refusal || (inQuestion && inQuestion.textContent === refusal.reason)) return "";
    if (!refusal.labels.length) return refusal.reason;
    return drawing.worded(words.notEntered, { taps: refusal.labels.join(", ") }) + " " + refusal.reason;
  }

  function placedByTheServer() {
    return pad.placed && { fingerprint: pad.rounds[0].fingerprint, part: pad.placed[0], player: pad.placed[1] };
  }

  // The server points at a box after an undo or a question, and on opening a correction.
  function cursorIn(view, hasAnswered) {
    var isCorrection = pad.screen === "correction";
    if (hasAnswered && !isCorrection) placed = placedByTheServer();
    if (!view.unknown && !foresight.cursorOf(view, pad, placed, lastCount).isPlaced) {
      placed = isCorrection ? placedByTheServer() : null;
    }
    return foresight.cursorOf(view, pad, placed, lastCount);
  }

  function openScene() {
    var question = document.querySelector(".question h1");
    scrollTo(0, 0);
    if (question) question.focus();
    menu.reset();
    menu.refresh();
  }

  function redraw(cause) {
    var before = now, view = foresight.viewOf(pad, taps.waiting), wasUnknown = before && before.view.unknown;
    if (pad.screen === "page" || pad.screen === "correction") isMenu = false;
    now = {
      pad: pad, view: view, stage: foresight.stageOf(view, pad), cursor: cursorIn(view, wasUnknown && !view.unknown),
      isMenu: isMenu, refusal: refusalText(), said: said
    };
    drawing.draw(now);
    cause.isNewScene = before && (before.pad.screen !== pad.screen || before.pad.scene !== pad.scene || before.isMenu !== isMenu);
    if (wasUnknown && !cause.isOthers) cause.isSurprise = false; // Nothing was shown to aim at.
    if (cause.isNewScene) openScene();
    guards.update(cause, view.unknown);
  }

  function isOnABox(tap) {
    return tap.action === "write" || tap.action === "clear";
  }

  function bonusKey(tap) {
    return pad.bonus_keys.filter(function (key) {
      return tap.text ? key.name === tap.text : !key.name && key.worth === tap.value;
    })[0];
  }

  // With what a refusal and Undo call it, and what foresight needs to know.
  function jobFor(tap, button) {
    var job = { tap: tap, madeAt: Date.now(), isBarred: button.classList.contains("struck") };
    var name = isOnABox(tap) && now.cursor.tile.name;
    if (!isOnABox(tap)) {
      job.undoes = tap.action === "count" ? words.counting : "";
    } else if (tap.action === "clear") {
      job.label = job.undoes = words.clear + " " + name;
    } else if (tap.part === "bonus") {
      job.worth = bonusKey(tap).worth;
      job.label = name + " " + bonusKey(tap).label;
      job.undoes = drawing.worded(words.whose.bonus, { name: name });
    } else {
      job.label = job.undoes = name + " " + (now.stage === "bidding" && now.cursor.round.secret ? words.secretMark : tap.value);
    }
    return job;
  }

  // Whether the server's Undo will take back exactly this tap. It takes back one value at a time,
  // and leaves a count that has not begun before it touches a bid.
  function isOneStep(tap) {
    var round = now.view.rounds[0];
    if (tap.action === "count") return now.stage === "playing";
    if (tap.action === "accept") return foresight.empty(round, "tricks").length === 1;
    if (!isOnABox(tap)) return false;
    if (tap.part === "bids" && now.stage === "counting" && !foresight.isTallied(round)) return false;
    return tap.part === "bonus" || tap.was !== String(tap.value);
  }

  // The cursor goes back to the box, unless that would turn the numbers into bonuses.
  function stepBack(job) {
    var step = steps.pop(), box = step ? step.placed : null;
    job.restores = step && step.view;
    if (!box || box.part !== "bonus") placed = box;
    lastCount = null;
  }

  function stepOn(tap) {
    var box = isOnABox(tap) ? { fingerprint: tap.fingerprint, part: tap.part, player: tap.player } : null;
    var cursorStays = now.stage === "correction" || tap.part === "bonus" || tap.action === "clear";
    steps = isOneStep(tap) ? steps.slice(-MOST_STEPS_BACK).concat({ view: now.view, placed: box }) : [];
    placed = cursorStays ? box : null;
    if (box && tap.part === "tricks") lastCount = box;
  }

  function send(tap, button) {
    var job = jobFor(tap, button), leavesTheCursor = job.isBarred || tap.action === "allow" || tap.action === "refuse";
    if (button.form) tap.text = button.form.elements[0].value;
    if (tap.action === "undo") stepBack(job);
    else if (!leavesTheCursor) stepOn(tap);
    isMenu = false;
    said = "";
    lastSent = button;
    taps.add(job, pad.last_tap);
  }

  function tick(word) {
    var field = document.querySelector(".question input");
    field.value += (field.value ? ", " : "") + word;
  }

  function press(button) {
    var tap = JSON.parse(button.getAttribute("data-tap")), move = JSON.parse(button.getAttribute("data-move")) || {};
    var isAimed = false;
    if (guards.isTooSoon(button)) {
      ignore(button, words.justChanged);
    } else if (guards.mustWait(button)) {
      // A second press on what is being sent asks for nothing new.
      if (button !== lastSent || !tap) ignore(button, words.stillSaving);
    } else if (tap) {
      send(tap, button);
    } else if (move.nowhere) {
      ignore(button, pad.seat ? pad.seat.wanted : words.nobodysTurn);
    } else if ("menu" in move) {
      isMenu = move.menu;
    } else if ("place" in move) {
      placed = move.place;
      isAimed = true;
    } else {
      tick(button.getAttribute("data-word"));
    }
    redraw({ isAimed: isAimed });
  }

  function hasMovedOn(earlier) {
    var old = earlier.rounds[0], fresh = pad.rounds[0];
    return (old && old.fingerprint) !== (fresh && fresh.fingerprint) || earlier.counting !== pad.counting;
  }

  document.addEventListener("click", live.ours(function (event) {
    var button = event.target.closest("button");
    if (button) {
      event.preventDefault();
      if (!guards.isBounce(button, event)) press(button);
    } else if (event.target.id === "refusal") {
      refusal = null;
      redraw({});
    }
  }));

  // A tap that was already on its way cannot clear a refusal, which might then never be seen.
  taps.changed = function (saved, refused, answer) {
    var latest = saved[saved.length - 1];
    if (latest && refusal && latest.madeAt >= refusal.at) refusal = null;
    if (refused) {
      showRefused(refused, answer);
      steps = [];
    } else if (latest && latest.tap.action !== "write") {
      said = answer;
    }
    redraw({ isSurprise: true });
  };

  live.changed = function () {
    var before = pad, isOthers;
    pad = readPad();
    isOthers = pad.since !== before.since;
    if (isOthers) {
      steps = [];
      said = "";
      if (refusal && Date.now() > refusal.at + READING && hasMovedOn(before)) refusal = null;
    }
    taps.shownUpTo(pad.last_tap);
    redraw({ isSurprise: true, isOthers: isOthers });
    menu.refresh();
  };

  taps.shownUpTo(pad.last_tap);
  redraw({});
  taps.start();
})();
