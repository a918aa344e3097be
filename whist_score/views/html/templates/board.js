"use strict";
const board = document.getElementById("board");
const lost = document.getElementById("lost");
// The server beats every 2 seconds. A connection can die without an error, as when a phone sleeps.
const SILENCE = 6000;
let source, timer;

function connect() {
  source?.close();
  source = new EventSource(location.pathname.replace(/\/?$/, "/events"));
  source.addEventListener("board", (event) => {
    const places = sheets().map((sheet) => [sheet.scrollLeft, sheet.scrollTop]);
    board.innerHTML = event.data;
    sheets().forEach((sheet, at) => sheet.scrollTo(...(places[at] || [0, 0])));
    alive();
  });
  source.addEventListener("beat", alive);
  source.onerror = () => {
    source.close();
    lost.hidden = false;
    retryIn(1000);
  };
  retryIn(SILENCE);
}

function sheets() {
  return [...board.querySelectorAll(".scroll")];
}

function alive() {
  lost.hidden = true;
  retryIn(SILENCE);
}

function retryIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    lost.hidden = false;
    connect();
  }, delay);
}

document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
connect();
