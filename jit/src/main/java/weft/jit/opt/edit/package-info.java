/**
 * The edits that several passes share: adding instructions, copying blocks and replacing loads. A pass says
 * what to change, and these keep the function in SSA form.
 */
@NullMarked
package weft.jit.opt.edit;

import org.jspecify.annotations.NullMarked;
