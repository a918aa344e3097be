// What lies behind More. The matches of a search, and the sheet, are fetched only while they show.
"use strict";
var menu = live.ours(function () {
  var search = document.querySelector("#finder input"), folded = document.getElementById("folded");
  var requests = {};

  function fetchInto(id, path) {
    var request = new XMLHttpRequest(), parts = {};
    if (requests[id]) requests[id].abort();
    requests[id] = request;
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

  function refresh() {
    if (search.value) find();
    if (folded.open && folded.offsetParent) fetchInto("scores", "scores");
  }

  // So that it opens the same way each time.
  function reset() {
    live.each(document.querySelectorAll(".menu details"), function (topic) { topic.open = false; });
    if (!search.value) return;
    search.value = "";
    find();
  }

  search.addEventListener("input", live.ours(find));
  folded.addEventListener("toggle", live.ours(refresh));
  return { refresh: refresh, reset: reset };
})();
