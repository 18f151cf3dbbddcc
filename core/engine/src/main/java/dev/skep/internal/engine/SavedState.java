package dev.skep.internal.engine;

import dev.skep.internal.engine.metastore.MetastoreContents;
import dev.skep.internal.engine.session.SessionRecipe;
import java.nio.file.Path;

/**
 * What a reset brings back.
 *
 * @param files a copy of the sandbox's folder
 */
record SavedState(MetastoreContents metastore, Path files, SessionRecipe session) {}
