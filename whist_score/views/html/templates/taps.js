// Sends taps one at a time, in order, until each is answered. Only the server marks a number.
"use strict";
(function () {
  var CALM = 450; // Longer than a double tap, and than a thumb takes to stop.
  var PATIENCE = 4000, RETRY = 1000, SHOWN = 6000;
  var panel = document.getElementById("panel");
  var said = document.getElementById("said");
  var queue = [], places = {}, scene, pressed, fading, tappedAt = 0;

  function buttons(visit) {
    live.each(panel.querySelectorAll("button:enabled"), visit);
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

  function markUnsent() {
    live.each(panel.querySelectorAll("[data-sending]"), function (button) {
      button.removeAttribute("data-sending");
    });
    buttons(function (button) {
      var own = meaning(button);
      if (queue.some(function (job) { return job.meaning === own; })) button.setAttribute("data-sending", "");
    });
  }

  function calm(button) {
    button.setAttribute("data-calm", "");
    clearTimeout(button.waking);
    button.waking = setTimeout(function () { button.removeAttribute("data-calm"); }, CALM);
  }

  function survey(changed) {
    var before = places;
    places = {};
    buttons(function (button) {
      var key = meaning(button) + "@" + button.offsetLeft + "," + button.offsetTop;
      places[key] = true;
      if (changed && !before[key]) calm(button);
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
      if (!answer) say(said.getAttribute("data-failed"), true);
      else if (!saved || (job.tap.deed !== "write" && answer.said)) say(answer.said, !saved);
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
    var earlier = queue.filter(function (job) { return job.box === text; }).pop();
    if (earlier && earlier.meaning === meaning(button)) return;
    tap.id = Math.random().toString(36).slice(2) + Date.now().toString(36);
    if (button.value) tap.value = Number(button.value);
    tap.was = earlier && button.value ? String(earlier.tap.value) : box.getAttribute("data-was") || "";
    tappedAt = Date.now();
    if (!queue.length) say("");
    queue.push({ tap: tap, box: text, meaning: meaning(button), fromMenu: !!button.closest("details") });
    markUnsent();
    if (queue.length === 1) send();
  }

  function buttonOf(event) {
    return event.target.closest("button:enabled");
  }

  panel.addEventListener("pointerdown", function (event) {
    pressed = buttonOf(event) && meaning(buttonOf(event));
  });
  panel.addEventListener("click", function (event) {
    var button = buttonOf(event), aimedAt = event.detail ? pressed : null;
    pressed = null;
    // The button may have taken on another meaning while the finger was down.
    if (button && !button.hasAttribute("data-calm") && (!aimedAt || aimedAt === meaning(button))) tapped(button);
  });
  panel.addEventListener("toggle", function () { survey(true); }, true);
  addEventListener("resize", function () { survey(false); });

  live.changed = function () {
    if (scene !== sceneNow() && Date.now() - tappedAt < PATIENCE) {
      closeMenus();
      scrollTo(0, 0);
    }
    scene = sceneNow();
    survey(true);
    markUnsent();
  };
  scene = sceneNow();
  survey(false);
})();
