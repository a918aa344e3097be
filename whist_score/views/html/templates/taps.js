// Sends taps one at a time, in order, until each is answered. Only the server marks a number.
"use strict";
(function () {
  var CALM = 450; // Longer than a double tap, and than a thumb takes to stop.
  // After somebody else's entry, this thumb may be on its way to enter the very same.
  var SURPRISE = 1500, NEW_SCENE = 2500;
  var PATIENCE = 4000, RETRY = 1000, SHOWN = 6000;
  var panel = document.getElementById("panel");
  var said = document.getElementById("said");
  var queue = [], places = {}, scene, pressed, fading, answeredAt = 0, waryUntil = 0;

  function buttons(visit) {
    live.each(panel.querySelectorAll("button:enabled:not([data-word])"), visit);
  }

  function boxOf(button) {
    return button.closest("[data-tap]");
  }

  function meaning(button) {
    return boxOf(button).getAttribute("data-tap") + button.value;
  }

  function say(text, refused, stays) {
    clearTimeout(fading);
    said.textContent = text;
    said.className = refused ? "refused" : "";
    said.hidden = !text;
    if (!stays) fading = setTimeout(function () { said.hidden = true; }, SHOWN);
  }

  function lastFor(button) {
    var box = boxOf(button).getAttribute("data-tap");
    return queue.filter(function (job) { return job.box === box; }).pop();
  }

  function markUnsent() {
    live.each(panel.querySelectorAll("[data-sending]"), function (button) {
      button.removeAttribute("data-sending");
    });
    buttons(function (button) {
      var job = lastFor(button);
      if (job && job.meaning === meaning(button)) button.setAttribute("data-sending", "");
    });
  }

  function calm(button, delay) {
    button.setAttribute("data-calm", "");
    clearTimeout(button.waking);
    button.waking = setTimeout(function () { button.removeAttribute("data-calm"); }, delay);
  }

  // With a delay, each button that is new or has moved takes no tap for that long.
  function survey(delay) {
    var before = places;
    places = {};
    buttons(function (button) {
      var key = meaning(button) + "@" + button.offsetLeft + "," + button.offsetTop;
      places[key] = true;
      if (delay && !before[key]) calm(button, delay);
    });
  }

  function sceneNow() {
    var marked = panel.querySelector("[data-scene]");
    return marked && marked.getAttribute("data-scene");
  }

  function closeMenus() {
    live.each(panel.querySelectorAll("details"), function (menu) { menu.open = false; });
  }

  function send() {
    var job = queue[0], request = new XMLHttpRequest();
    function again() {
      say(said.getAttribute("data-unsent"), true, true);
      setTimeout(send, RETRY);
    }
    request.onerror = request.ontimeout = function () {
      job.tap.again = true;
      again();
    };
    request.onload = function () {
      var saved = request.status === 200, answer = request.response;
      if (request.status === 404) return location.reload();
      if (request.status === 429) return again();
      queue.shift();
      answeredAt = Date.now();
      if (!answer) say(said.getAttribute("data-failed"), true);
      else if (!saved || (job.tap.action !== "write" && answer.said)) say(answer.said, !saved);
      else if (job.tap.again || said.textContent === said.getAttribute("data-unsent")) say("");
      if (saved && job.fromMenu) closeMenus();
      markUnsent();
      if (queue.length) send();
    };
    request.open("POST", live.base + "tap");
    request.timeout = PATIENCE;
    request.responseType = "json";
    request.setRequestHeader("Content-Type", "application/json");
    request.send(JSON.stringify(job.tap));
  }

  function tapped(button) {
    var box = boxOf(button), text = box.getAttribute("data-tap"), tap = JSON.parse(text);
    var earlier = lastFor(button);
    // A tap on the game as a whole would be aimed at what the taps before it are about to change.
    if ((earlier && earlier.meaning === meaning(button)) || (queue.length && !tap.round && tap.fingerprint)) return;
    tap.id = Math.random().toString(36).slice(2) + Date.now().toString(36);
    if (button.form) tap.text = button.form.elements[0].value;
    if (button.value) tap.value = Number(button.value);
    tap.was = earlier && button.value ? String(earlier.tap.value) : box.getAttribute("data-was") || "";
    if (!queue.length) say("");
    queue.push({ tap: tap, box: text, meaning: meaning(button), fromMenu: !!button.closest("details, .past") });
    markUnsent();
    if (queue.length === 1) send();
  }

  function addWord(word) {
    var field = panel.querySelector("input");
    field.value += (field.value ? ", " : "") + word;
  }

  function buttonOf(event) {
    return event.target.closest("button:enabled");
  }

  function isUnder(event, button) {
    var box = button.getBoundingClientRect();
    return event.clientX >= box.left && event.clientX <= box.right && event.clientY >= box.top && event.clientY <= box.bottom;
  }

  panel.addEventListener("pointerdown", function (event) {
    pressed = buttonOf(event) && boxOf(buttonOf(event)) && meaning(buttonOf(event));
  });
  panel.addEventListener("click", function (event) {
    var button = buttonOf(event), aimedAt = event.detail ? pressed : null;
    pressed = null;
    if (button && button.form) event.preventDefault();
    if (button && button.dataset.word) return addWord(button.dataset.word);
    // The button may have taken on another meaning while the finger was down.
    if (button && !button.hasAttribute("data-calm") && (!aimedAt || aimedAt === meaning(button))) tapped(button);
    else if (Date.now() < waryUntil) {
      live.each(panel.querySelectorAll("[data-calm]"), function (calmed) {
        if (isUnder(event, calmed)) say(said.getAttribute("data-changed"), true);
      });
    }
  });
  panel.addEventListener("toggle", function () { survey(CALM); }, true);
  addEventListener("resize", function () { survey(0); });

  live.changed = function () {
    var own = queue.length || Date.now() - answeredAt < CALM, moved = scene !== sceneNow();
    var delay = own ? CALM : moved ? NEW_SCENE : SURPRISE;
    if (own && moved) {
      closeMenus();
      scrollTo(0, 0);
    }
    if (!own) {
      waryUntil = Math.max(waryUntil, Date.now() + delay);
      if (!said.className) say("");
    }
    scene = sceneNow();
    survey(delay);
    markUnsent();
  };
  scene = sceneNow();
  survey(0);
})();
