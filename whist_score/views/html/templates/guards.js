// A button that has just come to mean something else takes no press for a moment.
"use strict";
var guards = live.ours(function () {
  var BOUNCE = 100; // No finger taps twice in this time.
  var DOUBLE_TAP = 400; // A second tap so soon is not meant for the page that the first has opened.
  var SURPRISE = 2000; // A thumb may be on its way to the box that somebody else has just filled.
  var lastPress = { at: 0 }, isUnknown = false, waking;

  // What a button is aimed at, and what that held. Null if a press enters nothing and marks nobody.
  function aimOf(button) {
    var tap = button.getAttribute("data-tap"), place;
    if (tap) {
      tap = JSON.parse(tap);
      return { at: [tap.action, tap.fingerprint, tap.part, tap.player, tap.text, tap.value].join(), was: tap.was };
    }
    if (!button.classList.contains("tile")) return null;
    place = JSON.parse(button.getAttribute("data-move")).place;
    return { at: [place.fingerprint, place.player].join() };
  }

  function isUnderTheFinger(button) {
    var box = button.getBoundingClientRect();
    return box.left <= lastPress.x && lastPress.x <= box.right && box.top <= lastPress.y && lastPress.y <= box.bottom;
  }

  function isTooSoon(button) {
    return Date.now() < button.calmUntil;
  }

  // While only the server knows what comes next, nothing can be aimed at. Undo needs no aim.
  function mustWait(button) {
    return isUnknown && (button.hasAttribute("data-tap") || !!button.closest(".keys")) && !button.classList.contains("undo");
  }

  // After "Count the tricks" or "Accept the rest", the same button has nothing to do yet.
  function isBounce(button, event) {
    var before = lastPress, isSpent = button.classList.contains("onward") && button.classList.contains("idle");
    lastPress = { button: button, at: Date.now(), stamp: event.timeStamp, x: event.clientX, y: event.clientY };
    return button === before.button && event.timeStamp - before.stamp < (isSpent ? DOUBLE_TAP : BOUNCE);
  }

  function mark() {
    var soonest = Infinity;
    live.each(document.querySelectorAll("button"), function (button) {
      if (isTooSoon(button)) soonest = Math.min(soonest, button.calmUntil);
      if (isTooSoon(button) || mustWait(button) || button.classList.contains("idle")) button.setAttribute("aria-disabled", "true");
      else button.removeAttribute("aria-disabled");
    });
    clearTimeout(waking);
    if (soonest < Infinity) waking = live.after(soonest - Date.now(), mark);
  }

  // After each drawing. Its `cause` says whether it `isSurprise`, `isOthers` doing, opens a page that
  // `isNewScene`, or `isAimed` by a tap on a name.
  function update(cause, viewIsUnknown) {
    isUnknown = viewIsUnknown;
    live.each(document.querySelectorAll("#boxes button, #foot button"), function (button) {
      var old = button.aim, aim = aimOf(button);
      var meansOther = old && aim && (old.at !== aim.at || (cause.isOthers && old.was !== aim.was));
      button.aim = aim;
      if (cause.isSurprise && meansOther) button.calmUntil = Date.now() + SURPRISE;
      if (cause.isAimed && button.closest(".keys")) button.calmUntil = 0;
    });
    live.each(cause.isNewScene ? document.querySelectorAll("button") : [], function (button) {
      if (isUnderTheFinger(button)) button.calmUntil = Math.max(button.calmUntil || 0, lastPress.at + DOUBLE_TAP);
    });
    mark();
  }

  return { update: update, isBounce: isBounce, isTooSoon: isTooSoon, mustWait: mustWait };
})();
