package dev.skep.internal.engine;

import dev.skep.internal.engine.folders.SavedFiles;
import dev.skep.internal.engine.metastore.MetastoreContents;
import dev.skep.internal.engine.session.SessionRecipe;

/** What a reset brings back. */
record SavedState(MetastoreContents metastore, SavedFiles files, SessionRecipe session) {}
