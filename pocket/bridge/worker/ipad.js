// Pyodide avoids a part of WebAssembly that is broken on iOS. An iPad calls itself a Mac, so Pyodide
// knows it by its touch points, which a worker lacks. Safari on a real Mac looks the same here, and
// can run the code for iOS too. This must be imported before Pyodide.

if (navigator.platform === "MacIntel" && !/Chrome\/|Firefox\//.test(navigator.userAgent)) {
  navigator.maxTouchPoints ??= 5;
}
