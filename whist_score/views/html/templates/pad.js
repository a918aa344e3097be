// The pad's cursor, and what a press does. Only the person's own presses move anything unannounced.
"use strict";
live.ours(function () {
  var BOUNCE = 100; // No finger taps twice in this time.
  var DOUBLE_TAP = 400; // A second tap so soon is not meant for the page that the first has opened.
  var SURPRISE = 2000; // A thumb may be on its way to the box that somebody else has just filled.
  var REACTION = 1000, READING = 10000; // The time to notice a refusal, and to have read it.
  var MOST_STEPS_BACK = 20, MOST_LABELS = 6;
  var words = drawing.words;
  var search = document.querySelector("#finder input"), folded = document.getElementById("folded");
  var pad = readPad(), now;
  var placed = null, lastCount = null, isMenu = false;
  var steps = []; // The page before each of our latest taps, for Undo to go back to at once.
  var refusal = null, said = "", lastPress = { at: 0 }, lastSent, waking, fetching = {};

  function readPad() {
    return JSON.parse(document.getElementById("pad").textContent);
  }

  function attribute(button, name) {
    return JSON.parse(button.getAttribute(name));
  }

  function refusalText() {
    var inQuestion = document.querySelector(".question .alarm");
    if (!refusal || (inQuestion && inQuestion.textContent === refusal.reason)) return "";
    if (!refusal.labels.length) return refusal.reason;
    return drawing.worded(words.notEntered, { taps: refusal.labels.join(", ") }) + " " + refusal.reason;
  }

  // Taps that were made before a refusal could be seen often fall with it, so its reason stays.
  function refuse(reason, label, madeAt) {
    if (!refusal || madeAt > refusal.at + REACTION) refusal = { reason: reason, labels: [] };
    if (label) refusal.labels = refusal.labels.concat(label).slice(0, MOST_LABELS);
    refusal.at = Date.now();
  }

  function ignore(button, reason) {
    refuse(reason, button.firstChild.textContent, Date.now());
  }

  function isUnderTheFinger(button) {
    var place = button.getBoundingClientRect();
    return place.left <= lastPress.x && lastPress.x <= place.right && place.top <= lastPress.y && lastPress.y <= place.bottom;
  }

  // While only the server knows what comes next, nothing can be aimed at. Undo needs no aim.
  function mustWait(button) {
    var entersSomething = button.hasAttribute("data-tap") || button.closest(".keys");
    return now.view.unknown && entersSomething && !button.classList.contains("undo");
  }

  // What a button is aimed at, and what that held.
  function aimOf(button) {
    var tap = attribute(button, "data-tap"), move = attribute(button, "data-move");
    if (tap) return { at: [tap.action, tap.fingerprint, tap.part, tap.player, tap.text, tap.value].join(), was: tap.was };
    return button.classList.contains("tile") ? { at: move.place.fingerprint + move.place.player } : null;
  }

  // A button that has just come to mean something else takes no press for a moment.
  function guard(cause) {
    var moment = Date.now(), soonest = Infinity;
    live.each(document.querySelectorAll("button"), function (button) {
      var old = button.aim, aim = aimOf(button), isOnThePad = !!button.closest("#boxes, #foot");
      var isOther = old && aim && (old.at !== aim.at || (cause.isOthers && old.was !== aim.was));
      button.aim = aim;
      if (cause.isNewScene && isUnderTheFinger(button)) button.calmUntil = Math.max(button.calmUntil || 0, lastPress.at + DOUBLE_TAP);
      if (cause.isSurprise && isOther && isOnThePad) button.calmUntil = moment + SURPRISE;
      if (cause.isAimed && button.closest(".keys")) button.calmUntil = 0;
      if (button.calmUntil > moment) soonest = Math.min(soonest, button.calmUntil);
      if (button.calmUntil > moment || button.classList.contains("idle") || mustWait(button)) button.setAttribute("aria-disabled", "true");
      else button.removeAttribute("aria-disabled");
    });
    clearTimeout(waking);
    if (soonest < Infinity) waking = live.after(soonest - moment, function () { guard({}); });
  }

  function goWhereTheServerPoints(view) {
    placed = pad.placed && { fingerprint: view.rounds[0].fingerprint, part: pad.placed[0], player: pad.placed[1] };
  }

  function redraw(cause) {
    var before = now, view = foresight.viewOf(pad, taps.waiting), cursor;
    var wasUnknown = before && before.view.unknown;
    if (wasUnknown && !view.unknown && pad.screen !== "correction") goWhereTheServerPoints(view);
    cursor = foresight.cursorOf(view, pad, placed, lastCount);
    if (!cursor.isPlaced && !view.unknown) {
      placed = null;
      if (pad.screen === "correction") goWhereTheServerPoints(view);
      cursor = foresight.cursorOf(view, pad, placed, lastCount);
    }
    if (pad.screen === "page" || pad.screen === "correction") isMenu = false;
    now = { pad: pad, view: view, stage: foresight.stageOf(view, pad), cursor: cursor, isMenu: isMenu, refusal: refusalText(), said: said };
    drawing.draw(now);
    cause.isNewScene = before && (before.pad.screen !== pad.screen || before.pad.scene !== pad.scene || before.isMenu !== isMenu);
    if (wasUnknown && !cause.isOthers) cause.isSurprise = false; // Nothing was shown to aim at.
    if (cause.isNewScene) openScene();
    guard(cause);
  }

  function hasMovedOn(earlier) {
    var old = earlier.rounds[0], fresh = pad.rounds[0];
    return (old && old.fingerprint) !== (fresh && fresh.fingerprint) || earlier.counting !== pad.counting;
  }

  function openScene() {
    var question = document.querySelector(".question h1");
    scrollTo(0, 0);
    if (question) question.focus();
  }

  function fetchInto(id, path) {
    var request = new XMLHttpRequest(), parts = {};
    if (fetching[id]) fetching[id].abort();
    fetching[id] = request;
    request.onload = live.ours(function () {
      if (request.status !== 200) return;
      parts[id] = JSON.parse(request.responseText).html;
      live.fill(parts);
    });
    request.open("GET", live.base + path);
    request.send();
  }

  function find() {
    document.getElementById("board").className = search.value.trim() ? "searching" : "";
    fetchInto("matches", "find?words=" + encodeURIComponent(search.value));
  }

  function fetchScores() {
    if (folded.open && (isMenu || pad.screen === "result")) fetchInto("scores", "scores");
  }

  function showMenu(isOpen) {
    isMenu = isOpen;
    live.each(document.querySelectorAll(".menu details"), function (topic) { topic.open = false; });
    if (search.value) {
      search.value = "";
      find();
    }
    fetchScores();
  }

  function bonusKey(tap) {
    return pad.bonus_keys.filter(function (key) { return tap.text ? key.name === tap.text : !key.name && key.worth === tap.value; })[0];
  }

  // What a refusal and Undo call a tap on a box, and what foresight needs to know of it.
  function boxJob(tap, button) {
    var name = now.cursor.tile.name, job = { tap: tap, isBarred: button.classList.contains("struck") };
    var isSecret = tap.part === "bids" && now.cursor.round.secret && now.stage === "bidding";
    if (tap.action === "clear") {
      job.label = job.undoes = words.clear + " " + name;
    } else if (tap.part === "bonus") {
      job.worth = bonusKey(tap).worth;
      job.label = name + " " + bonusKey(tap).label;
      job.undoes = drawing.worded(words.whose.bonus, { name: name });
    } else {
      job.label = job.undoes = name + " " + (isSecret ? words.secretMark : tap.value);
    }
    return job;
  }

  // Whether the server's Undo will take back exactly this tap. It takes back one value at a time,
  // and leaves a count that has not begun before it touches a bid.
  function isOneStep(tap) {
    var round = now.view.rounds[0];
    if (tap.action === "count") return now.stage === "playing";
    if (tap.action === "accept") return foresight.empty(round, "tricks").length === 1;
    if (tap.action !== "write" && tap.action !== "clear") return false;
    if (tap.part === "bids" && now.stage === "counting" && !foresight.isTallied(round)) return false;
    return tap.part === "bonus" || tap.was !== String(tap.value);
  }

  function stepBack(job) {
    var step = steps.pop();
    job.restores = step && step.view;
    placed = step ? step.placed : null;
    lastCount = null;
  }

  function stepOn(job) {
    var tap = job.tap, box = { fingerprint: tap.fingerprint, part: tap.part, player: tap.player };
    var isOnABox = tap.action === "write" || tap.action === "clear";
    var cursorStays = now.stage === "correction" || tap.part === "bonus" || tap.action === "clear";
    if (job.isBarred) return;
    steps = isOneStep(tap) ? steps.slice(-MOST_STEPS_BACK).concat({ view: now.view, placed: isOnABox ? box : null }) : [];
    placed = isOnABox && cursorStays ? box : null;
    if (tap.part === "tricks") lastCount = box;
  }

  function send(tap, button) {
    var isOnABox = tap.action === "write" || tap.action === "clear";
    var job = isOnABox ? boxJob(tap, button) : { tap: tap, undoes: tap.action === "count" ? words.counting : "" };
    if (button.form) tap.text = button.form.elements[0].value;
    if (tap.action === "undo") stepBack(job);
    else if (tap.action !== "allow" && tap.action !== "refuse") stepOn(job);
    if (isMenu) showMenu(false);
    job.madeAt = Date.now();
    said = "";
    lastSent = button;
    taps.add(job, pad.last_tap);
  }

  function tick(word) {
    var field = document.querySelector(".question input");
    field.value += (field.value ? ", " : "") + word;
  }

  function press(button) {
    var tap = attribute(button, "data-tap"), move = attribute(button, "data-move") || {};
    if (Date.now() < button.calmUntil) {
      ignore(button, words.justChanged);
    } else if (mustWait(button)) {
      // A second press on what is being sent asks for nothing new.
      if (button !== lastSent || !tap) ignore(button, words.stillSaving);
    } else if (tap) {
      send(tap, button);
    } else if (move.nowhere) {
      ignore(button, pad.seat ? pad.seat.wanted : words.nobodysTurn);
    } else if ("menu" in move) {
      showMenu(move.menu);
    } else if ("place" in move) {
      placed = move.place;
    } else {
      tick(button.getAttribute("data-word"));
    }
    redraw({ isAimed: "place" in move && !(Date.now() < button.calmUntil) });
  }

  document.addEventListener("click", live.ours(function (event) {
    var button = event.target.closest("button"), before = lastPress;
    if (event.target.id === "refusal") {
      refusal = null;
      redraw({});
    }
    if (!button) return;
    event.preventDefault();
    lastPress = { button: button, at: Date.now(), stamp: event.timeStamp, x: event.clientX, y: event.clientY };
    if (button !== before.button || event.timeStamp - before.stamp >= BOUNCE) press(button);
  }));
  search.addEventListener("input", live.ours(find));
  folded.addEventListener("toggle", live.ours(fetchScores));

  // A tap that was already on its way cannot clear a refusal, which might then never be seen.
  taps.changed = function (saved, refused, answer) {
    var latest = saved[saved.length - 1];
    if (latest && refusal && latest.madeAt >= refusal.at) refusal = null;
    if (refused) {
      refuse(answer, refused.label, refused.madeAt);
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
    fetchScores();
    if (search.value) find();
  };

  taps.shownUpTo(pad.last_tap);
  redraw({});
  taps.start();
})();
