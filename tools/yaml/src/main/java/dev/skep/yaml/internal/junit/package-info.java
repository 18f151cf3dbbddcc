/** The JUnit Platform engine. */
@NullMarked
package dev.skep.yaml.internal.junit;

import org.jspecify.annotations.NullMarked;
