package main

// With ATELIER_TEST_NO_SECCOMP set, a script's commands find no seccomp.
import _ "github.com/atelier/atelier/qa/workertest"
