// This file is built into each Go program, because no variable or option limits Go's stack.
package main

import (
	maltiusOs "os"
	maltiusDebug "runtime/debug"
	maltiusStrconv "strconv"
)

func init() {
	if bytes, err := maltiusStrconv.Atoi(maltiusOs.Getenv("MALTIUS_STACK_BYTES")); err == nil {
		maltiusDebug.SetMaxStack(bytes)
	}
}
