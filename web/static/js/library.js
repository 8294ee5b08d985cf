// The client library. The build puts it here whole, since a page can't import a package by its name.

export * from '../../../client/src/core.js';
