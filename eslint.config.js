import js from '@eslint/js';
import globals from 'globals';

const markupSinks = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: 'Text must stay text. Use `make` from dom.js.',
}));

export default [
  { ignores: ['client/dist'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error', ...markupSinks],
    },
  },
  { files: ['web/**', 'client/src/**', 'examples/site/public/**'], languageOptions: { globals: globals.browser } },
  { files: ['tools/**', 'web/packing/**', 'examples/**', 'client/*.js', 'client/bin/**', 'client/src/{platform/node,stores/file_store}.js'], languageOptions: { globals: globals.node } },
  // Tests also hand functions to the page.
  { files: ['tests/**', 'tools/bench/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
