// Follows the game, and changes the page in place. It is ES5, for the browsers in TVs.
"use strict";
// Should any of the rest fail, the page still keeps up.
window.onerror = function () {
  setTimeout(function () { location.reload(); }, 5000);
};

var live = (function () {
  // The server beats every 2 seconds. A connection can die without an error, as when a phone sleeps.
  var SILENCE = 6000, RETRY = 1000;
  var OURS = { "open": true, "data-calm": true, "data-sending": true }; // Never set by the server.
  var main = document.getElementById("board");
  var lost = document.getElementById("lost");
  var self = { base: location.pathname.replace(/\/?$/, "/"), each: each, changed: function () {} };
  var socket, asking, timer;

  function each(list, visit) {
    Array.prototype.slice.call(list).forEach(visit);
  }

  function keyOf(node) {
    return node.nodeName + ((node.getAttribute && node.getAttribute("data-key")) || "");
  }

  function copyAttributes(old, fresh) {
    each(old.attributes, function (attribute) {
      if (!OURS[attribute.name] && !fresh.hasAttribute(attribute.name)) old.removeAttribute(attribute.name);
    });
    each(fresh.attributes, function (attribute) {
      if (old.getAttribute(attribute.name) !== attribute.value) old.setAttribute(attribute.name, attribute.value);
    });
  }

  // Keeps every element that can be kept, and with it the focus, the scroll and a swipe under way.
  function reshape(old, fresh) {
    var spare = {}, wanted;
    each(old.childNodes, function (node) {
      (spare[keyOf(node)] = spare[keyOf(node)] || []).push(node);
    });
    wanted = Array.prototype.map.call(fresh.childNodes, function (node) {
      var kept = node.nodeType === 1 && (spare[keyOf(node)] || []).shift();
      if (kept && !kept.isEqualNode(node)) {
        copyAttributes(kept, node);
        reshape(kept, node);
      }
      return kept || node;
    });
    each(old.childNodes, function (node) {
      if (wanted.indexOf(node) < 0) old.removeChild(node);
    });
    wanted.forEach(function (node, at) {
      if (old.childNodes[at] !== node) old.insertBefore(node, old.childNodes[at] || null);
    });
  }

  // The row of the sheet that is being read, unless the reader is up with the latest round.
  function rowInView() {
    var rows = main.querySelectorAll("main > #sheet [data-key], [open] > #sheet [data-key]"), at, box, edge;
    for (at = 0; at < rows.length; at++) {
      box = rows[at].parentNode.parentNode.parentNode.parentNode;
      edge = rows[at].getBoundingClientRect();
      if (edge.top > innerHeight || !(pageYOffset || box.scrollTop)) return null;
      if (edge.top >= Math.max(box.getBoundingClientRect().top, 0)) {
        return { row: rows[at], top: edge.top, box: box, boxTop: box.getBoundingClientRect().top };
      }
    }
    return null;
  }

  // Browsers that anchor the scroll by themselves leave nothing to do here.
  function holdStill(view) {
    var drift = view.box.getBoundingClientRect().top - view.boxTop;
    if (Math.abs(drift) >= 1) scrollBy(0, drift);
    drift = view.row.getBoundingClientRect().top - view.top;
    if (Math.abs(drift) >= 1 && view.box.scrollTop) view.box.scrollTop += drift;
    drift = view.row.getBoundingClientRect().top - view.top;
    if (Math.abs(drift) >= 1 && view.boxTop < 0) scrollBy(0, drift);
  }

  function show(text) {
    var update = JSON.parse(text), names = Object.keys(update.parts), view;
    if (update.build !== main.getAttribute("data-build")) return location.reload();
    lost.hidden = true;
    if (!names.length) return;
    view = rowInView();
    names.forEach(function (name) {
      var fresh = document.createElement("div");
      fresh.innerHTML = update.parts[name];
      reshape(document.getElementById(name), fresh);
    });
    if (view && main.contains(view.row)) holdStill(view);
    self.changed();
  }

  function later(delay, step) {
    clearTimeout(timer);
    timer = setTimeout(step, delay);
  }

  function hangUp() {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    if (asking) {
      asking.onload = asking.onerror = null;
      asking.abort();
    }
    socket = asking = null;
  }

  function giveUp() {
    hangUp();
    lost.hidden = false;
    later(RETRY, ask);
  }

  // This tells a dead link from a silent server, and keeps up where there is no WebSocket.
  function ask() {
    hangUp();
    later(SILENCE, giveUp);
    asking = new XMLHttpRequest();
    asking.onerror = giveUp;
    asking.onload = function () {
      if (asking.status === 404) return location.reload();
      if (asking.status !== 200) return giveUp();
      show(asking.responseText);
      listen();
    };
    asking.open("GET", self.base + "now");
    asking.send();
  }

  function listen() {
    var heard = false;
    later(window.WebSocket ? SILENCE : RETRY, ask);
    if (!window.WebSocket) return;
    socket = new WebSocket("ws://" + location.host + self.base + "socket");
    socket.onmessage = function (message) {
      heard = true;
      later(SILENCE, giveUp);
      show(message.data);
    };
    socket.onclose = function () { later(heard ? 0 : RETRY, ask); };
  }

  document.addEventListener("visibilitychange", function () { if (!document.hidden) ask(); });
  addEventListener("online", ask);
  addEventListener("offline", giveUp);
  listen();
  return self;
})();
