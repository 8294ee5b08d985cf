/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('This browser can’t draw on a canvas.');
  return pen;
}

/**
 * @param {number} width
 * @param {number} height
 */
export function newCanvas(width, height) {
  return Object.assign(document.createElement('canvas'), { width, height });
}

/**
 * Keeps one pixel of the canvas to each of the screen's, which is what keeps it crisp.
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} redraw
 */
export function keepSharp(canvas, redraw) {
  const resize = () => {
    const { width, height } = canvas.getBoundingClientRect();
    canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
    redraw();
  };
  new ResizeObserver(resize).observe(canvas);
}
