package dev.skep.internal.engine;

import dev.skep.internal.metastore.MetastoreRows;
import java.nio.file.Path;

/**
 * What a reset brings back.
 *
 * @param files a copy of the sandbox's folder
 */
record SavedState(MetastoreRows rows, Path files, SessionRecipe session) {}
