// Keeps taps in one queue, and sends each until it is answered. Only the server marks a number.
"use strict";
(function () {
  // For how long a button takes no tap, once it stands where another one stood.
  var GLIMPSE = 80; // After our own tap: nobody aims at what they have not seen.
  var DOUBLE_TAP = 400; // From that tap, under the same finger.
  var SURPRISE = 1000, NEW_SCENE = 2500; // This thumb may be on its way to what another just entered.
  var PATIENCE = 4000, RETRY = 300, SHOWN = 6000;
  var panel = document.getElementById("panel");
  var said = document.getElementById("said");
  var queue = restored(), waiting = queue.slice(), last = { at: 0 };
  var before, pressed, fading, failures = 0;

  function restored() {
    try { return JSON.parse(sessionStorage.getItem(live.base)) || []; } catch (error) { return []; }
  }

  function remember() {
    try { sessionStorage.setItem(live.base, JSON.stringify(queue)); } catch (error) { /* It is still sent. */ }
  }

  function all(selector) {
    return Array.prototype.slice.call(panel.querySelectorAll(selector));
  }

  function marked(name) {
    var element = panel.querySelector("[" + name + "]");
    return element && element.getAttribute(name);
  }

  function boxOf(button) {
    return button.closest("[data-tap]");
  }

  function tapOf(button) {
    return JSON.parse(boxOf(button).getAttribute("data-tap"));
  }

  // Less its fingerprint, which for Undo and Accept is another after each of our own taps.
  function meaning(button) {
    var tap = tapOf(button);
    return [tap.action, tap.round, tap.scored, tap.part, tap.player, tap.text, button.value, !button.form].join();
  }

  function buttons() {
    return all("[data-tap] button, button[data-tap]").filter(function (button) {
      return button.offsetParent && !button.closest("details:not([open])");
    });
  }

  function say(text, refused, stays) {
    clearTimeout(fading);
    said.textContent = text;
    said.className = refused ? "refused" : "";
    said.hidden = !text;
    if (!stays) fading = setTimeout(function () { said.hidden = true; }, refused ? SHOWN : SHOWN / 2);
  }

  function ignore(button) {
    say(said.getAttribute("data-changed"), true);
    if (button.animate) button.animate({ outline: ["4px solid #b3261e", "4px solid transparent"] }, 900);
  }

  // `waiting` is the queue, and those that are saved but not yet on the page.
  function markWaiting() {
    var latest = waiting[waiting.length - 1], undo = panel.querySelector(".undo small");
    buttons().forEach(function (button) {
      var own = meaning(button);
      if (waiting.some(function (job) { return job.meaning === own; })) button.setAttribute("data-sending", "");
      else button.removeAttribute("data-sending");
    });
    if (undo) undo.textContent = latest ? latest.label : undo.getAttribute("data-label");
  }

  function send() {
    var job = queue[0], request = new XMLHttpRequest();
    function again() {
      say(said.getAttribute("data-unsent"), true, true);
      setTimeout(send, RETRY * Math.min(++failures, 4));
    }
    request.onerror = request.ontimeout = request.onabort = again;
    request.onload = function () {
      if (request.status === 404) return location.reload();
      if (request.status === 429 || request.status === 408 || !request.response) return again();
      answered(job, request.response);
      if (queue.length) send();
    };
    request.open("POST", live.base + "tap");
    request.timeout = PATIENCE;
    request.responseType = "json";
    request.setRequestHeader("Content-Type", "application/json");
    request.send(JSON.stringify(job.tap));
  }

  function answered(job, answer) {
    var dropped = queue.splice(0, 1);
    function forget() {
      waiting = waiting.filter(function (each) { return dropped.indexOf(each) < 0; });
      markWaiting();
    }
    if (failures) say("");
    failures = 0;
    if (answer.saved) {
      if (job.tap.action !== "write" && answer.said) say(answer.said);
      if (job.fromMenu) closeMenus();
      if (waiting.indexOf(job) >= 0) live.expectNews();
      setTimeout(forget, PATIENCE);
    } else {
      // An Undo that was meant for it must not take back the one before.
      if (queue.length && queue[0].tap.action === "undo") dropped.push(queue.shift());
      say(answer.said, true);
      forget();
    }
    remember();
  }

  function tapped(button) {
    var box = boxOf(button), tap = tapOf(button), own = meaning(button), now = Date.now();
    var job = { tap: tap, meaning: own, box: box.getAttribute("data-tap"), fromMenu: !!button.closest("details, .past") };
    var earlier = waiting.filter(function (each) { return each.box === job.box; }).pop();
    if (own === last.meaning && now - last.at < DOUBLE_TAP && (tap.action !== "write" || tap.part === "bonus")) return ignore(button);
    if (/^(act|answer|close)$/.test(tap.action)) say(""); // It would cover the next question.
    tap.id = Math.random().toString(36).slice(2) + now.toString(36);
    tap.after = last.id || "";
    if (button.form) tap.text = button.form.elements[0].value;
    if (button.value) tap.value = Number(button.value);
    tap.was = earlier && button.value ? String(earlier.tap.value) : box.getAttribute("data-was");
    // Behind an Undo or the like, the page cannot tell what the box will hold.
    if (waiting.some(function (each) { return /undo|redo|clear/.test(each.tap.action); })) tap.was = null;
    job.label = button.value ? box.getAttribute("aria-label") + " " + button.textContent : "…";
    last = { id: tap.id, at: now, meaning: own, place: button.getBoundingClientRect() };
    queue.push(job);
    waiting.push(job);
    remember();
    markWaiting();
    if (queue.length === 1) send();
  }

  function closeMenus() {
    all("details").forEach(function (menu) { menu.open = false; });
  }

  function overlap(one, other) {
    return Math.min(one.right, other.right) - Math.max(one.left, other.left) > 4 &&
      Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 4;
  }

  function places() {
    return buttons().map(function (button) {
      return { button: button, meaning: meaning(button), whole: boxOf(button).getAttribute("data-tap") + button.value, place: button.getBoundingClientRect() };
    });
  }

  function calm(button) {
    var left = (button.calmUntil || 0) - Date.now();
    clearTimeout(button.waking);
    if (left > 0) button.waking = setTimeout(function () { calm(button); }, left);
    if (left > 0 || button.classList.contains("idle")) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
    if (left > GLIMPSE) button.setAttribute("data-calm", "");
    else if (left <= 0) button.removeAttribute("data-calm");
  }

  // After a jump, the finger may go back to the row that it has just tapped.
  function guard(old, delay, by, jumped) {
    places().forEach(function (now) {
      var there = old.filter(function (each) { return overlap(each.place, now.place); });
      var until = Date.now() + delay;
      if (there.some(function (each) { return each[by] !== now[by]; })) {
        if (last.place && overlap(last.place, now.place)) until = Math.max(until, last.at + DOUBLE_TAP);
        if (jumped && last.place && overlap({ left: 0, right: innerWidth, top: last.place.top, bottom: last.place.bottom }, now.place)) until = Date.now() + NEW_SCENE;
        now.button.calmUntil = Math.max(now.button.calmUntil || 0, until);
      }
      calm(now.button);
    });
  }

  // How far to scroll for the player who is due to be in view, or 0.
  function wayToTheTurn() {
    var row = panel.querySelector(".player[aria-current]"), bar = panel.querySelector(".bar");
    var place = row && row.getBoundingClientRect(), top = row && panel.querySelector(".stage").getBoundingClientRect().bottom;
    var bottom = row && bar.getBoundingClientRect().top;
    if (!row || (place.top >= top - 1 && place.bottom <= bottom + 1)) return 0;
    return place.top - top - 4 - (bottom - top > 3 * place.height ? place.height : 0); // With the row before.
  }

  panel.addEventListener("pointerdown", function (event) {
    var button = event.target.closest("button");
    pressed = button && boxOf(button) && meaning(button);
  });
  panel.addEventListener("click", function (event) {
    var button = event.target.closest("button"), aimedAt = event.detail ? pressed : null, field;
    pressed = null;
    if (aimedAt && !button) return ignore(panel); // It went while the finger was down.
    if (!button) return;
    event.preventDefault();
    if (!boxOf(button)) {
      field = panel.querySelector("input");
      if (button.dataset.word) field.value += (field.value ? ", " : "") + button.dataset.word;
    } else if (Date.now() < button.calmUntil || (aimedAt && aimedAt !== meaning(button))) ignore(button);
    else tapped(button);
  });
  said.addEventListener("click", function () { said.hidden = true; });

  live.willChange = function () {
    before = { places: places(), scene: marked("data-scene"), last: marked("data-last"), due: marked("data-due"), inView: !wayToTheTurn() };
  };
  live.changed = function (woke) {
    var latest = marked("data-last"), own = latest !== before.last && marked("data-own") !== null, moved = marked("data-scene") !== before.scene;
    waiting = waiting.slice(waiting.map(function (job) { return job.tap.id; }).indexOf(latest) + 1);
    if (own && moved) {
      closeMenus();
      scrollTo(0, 0);
    }
    var jump = (own || before.inView) && (moved || marked("data-due") !== before.due) && !waiting.length ? wayToTheTurn() : 0;
    scrollBy(0, jump);
    if (!own && !said.className) say("");
    if (own || woke) guard(before.places, woke ? 0 : GLIMPSE, "meaning", jump && !moved);
    else guard(before.places, moved ? NEW_SCENE : SURPRISE, "whole");
    markWaiting();
  };
  scrollBy(0, wayToTheTurn());
  markWaiting();
  if (queue.length) send();
})();
