/** Annotations that describe a test through its fields. */
@NullMarked
package com.klarna.hiverunner.annotations;

import org.jspecify.annotations.NullMarked;
