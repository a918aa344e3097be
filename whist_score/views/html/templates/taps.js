// Keeps taps in order, and sends each until it is answered. A job is a tap, with what the page knows
// about it: its `label`, and what foresight.js needs.
"use strict";
var taps = live.ours(function () {
  var PATIENCE = 6000, RETRY = 300;
  var MOST_TOGETHER = 6, MOST_BYTES = 1024;
  var unanswered = restored();
  var self = {
    waiting: unanswered.slice(), // Those that the server's last word does not show yet.
    failures: 0,
    changed: null, // Called with the jobs that were saved, any that was refused, and what was said.
    add: add, start: start, shownUpTo: shownUpTo
  };

  function restored() {
    try { return JSON.parse(sessionStorage.getItem(live.base)) || []; } catch (error) { return []; }
  }

  function remember() {
    try { sessionStorage.setItem(live.base, JSON.stringify(unanswered)); } catch (error) { /* It is still sent. */ }
  }

  function bodyOf(jobs) {
    return JSON.stringify(jobs.map(function (job) { return job.tap; }));
  }

  function nextJobs() {
    var jobs = unanswered.slice(0, MOST_TOGETHER);
    while (jobs.length > 1 && new Blob([bodyOf(jobs)]).size > MOST_BYTES) jobs.pop();
    return jobs;
  }

  function send() {
    var request = new XMLHttpRequest();
    request.onerror = request.ontimeout = request.onabort = live.ours(sendAgain);
    request.onload = live.ours(function () {
      if (request.status === 404) return location.reload();
      if (request.status === 429 || request.status === 408 || !request.response) return sendAgain();
      answered(request.response, request.status !== 200);
    });
    request.open("POST", live.base + "tap");
    request.timeout = PATIENCE;
    request.responseType = "json";
    request.setRequestHeader("Content-Type", "application/json");
    request.send(bodyOf(nextJobs()));
  }

  function sendAgain() {
    self.failures++;
    live.after(RETRY * Math.min(self.failures, 4), send);
    self.changed([]);
  }

  function forget(jobs) {
    self.waiting = self.waiting.filter(function (job) { return jobs.indexOf(job) < 0; });
  }

  function anyWaiting(jobs) {
    return self.waiting.some(function (job) { return jobs.indexOf(job) >= 0; });
  }

  function answered(answer, endsInRefusal) {
    var saved = unanswered.splice(0, answer.saved);
    var refused = endsInRefusal ? unanswered.shift() : null;
    self.failures = 0;
    remember();
    forget([refused]);
    if (anyWaiting(saved)) expectOnThePage(saved);
    start();
    self.changed(saved, refused, answer.said);
  }

  // A server that has restarted, or has heard another tab since, will never name these.
  function expectOnThePage(saved) {
    live.expectNews();
    live.after(PATIENCE, function () {
      if (!anyWaiting(saved)) return;
      forget(saved);
      self.changed([]);
    });
  }

  function shownUpTo(id) {
    var ids = self.waiting.map(function (job) { return job.tap.id; });
    self.waiting = self.waiting.slice(ids.indexOf(id) + 1);
  }

  function add(job, lastShown) {
    var before = self.waiting[self.waiting.length - 1];
    job.tap.id = Math.random().toString(36).slice(2) + Date.now().toString(36);
    job.tap.after = before ? before.tap.id : lastShown;
    unanswered.push(job);
    self.waiting.push(job);
    if (unanswered.length === 1) send();
    remember();
  }

  function start() {
    if (unanswered.length) send();
  }

  return self;
})();
