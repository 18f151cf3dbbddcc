/**
 * Edits the plan that Hive has compiled, so that rows come in another order or in several tasks.
 */
@NullMarked
package dev.skep.vary.plan;

import org.jspecify.annotations.NullMarked;
