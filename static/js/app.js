// The runtime of every page. Each module attaches its own listeners to the document.
import "./controls.js";
import "./forms.js";
import "./live.js";
import "./panels.js";
