import fc from 'fast-check';

// Every run of a property test sees the same cases, unless SEED asks for others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
