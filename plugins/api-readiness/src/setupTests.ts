import '@testing-library/jest-dom';
import { configure } from '@testing-library/dom';

// The limit only catches hangs, and a busy machine can need more than the default second.
configure({ asyncUtilTimeout: 10_000 });
