/**
 * Answers the metastore's commonest questions from memory, as Hive's {@code ObjectStore} would from
 * its database. Whatever is unusual or might fail is left to that store.
 */
@NullMarked
package dev.skep.internal.engine.metastore.memory;

import org.jspecify.annotations.NullMarked;
