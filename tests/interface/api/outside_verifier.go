// Checks a Testigo log with the Go project's transparency-log packages, and none of Testigo's code.
//
//	outside_verifier checkpoint  KEY CHECKPOINT
//	outside_verifier inclusion   KEY PROOF LEAF_IN_BASE64
//	outside_verifier consistency KEY OLD_CHECKPOINT NEW_CHECKPOINT [HASH...]
//
// Each argument is the text itself. It prints what was proved, or exits with 1.
package main

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

func main() {
	key, args := must(note.NewVerifier(os.Args[2])), os.Args[3:]
	switch os.Args[1] {
	case "checkpoint":
		fmt.Printf("size %d\n", open(key, args[0]).N)
	case "inclusion":
		head, checkpoint, _ := strings.Cut(args[0], "\n\n")
		lines := strings.Split(head, "\n")
		if len(lines) < 2 || lines[0] != "c2sp.org/tlog-proof@v1" || !strings.HasPrefix(lines[1], "index ") {
			check(errors.New("not a tlog-proof"))
		}
		index := must(strconv.ParseInt(strings.TrimPrefix(lines[1], "index "), 10, 64))
		tree, leaf := open(key, checkpoint), must(base64.StdEncoding.DecodeString(args[1]))
		check(tlog.CheckRecord(hashes(lines[2:]), tree.N, tree.Hash, index, tlog.RecordHash(leaf)))
		fmt.Printf("index %d of %d\n", index, tree.N)
	case "consistency":
		old, tree := open(key, args[0]), open(key, args[1])
		check(tlog.CheckTree(hashes(args[2:]), tree.N, tree.Hash, old.N, old.Hash))
		fmt.Printf("%d grew to %d\n", old.N, tree.N)
	default:
		check(errors.New("unknown command"))
	}
}

// open reads the three lines itself, because tlog.ParseTree takes only the origin of Go's own log.
func open(key note.Verifier, checkpoint string) tlog.Tree {
	lines := strings.Split(must(note.Open([]byte(checkpoint), note.VerifierList(key))).Text, "\n")
	if len(lines) != 4 || lines[0] != key.Name() {
		check(errors.New("not a checkpoint of this log"))
	}
	return tlog.Tree{N: must(strconv.ParseInt(lines[1], 10, 64)), Hash: must(tlog.ParseHash(lines[2]))}
}

func hashes(encoded []string) (parsed []tlog.Hash) {
	for _, each := range encoded {
		parsed = append(parsed, must(tlog.ParseHash(each)))
	}
	return parsed
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		fmt.Println("rejected:", err)
		os.Exit(1)
	}
}
