// Checks a server's log with Go's own implementation of the formats, and prints what it accepted.
//
//	check URL EARLIER_CHECKPOINT PROOF...  the whole log, and the inclusion proofs in files from /api/verify
//	check URL fork EVIDENCE                an audit's evidence of a fork
package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

const tileHeight = 8

func must[Value any](value Value, err error) Value {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type server struct {
	url string
	key note.Verifier
}

func (s server) get(path string) []byte {
	response := must(http.Get(s.url + path))
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		check(fmt.Errorf("%s: %s", path, response.Status))
	}
	return must(io.ReadAll(response.Body))
}

// tlog.ParseTree takes only the origin line of Go's own log.
func (s server) open(checkpoint []byte) tlog.Tree {
	lines := strings.Split(must(note.Open(checkpoint, note.VerifierList(s.key))).Text, "\n")
	if lines[0] != s.key.Name() {
		check(fmt.Errorf("the origin is %q", lines[0]))
	}
	return tlog.Tree{N: must(strconv.ParseInt(lines[1], 10, 64)), Hash: must(tlog.ParseHash(lines[2]))}
}

// Go's paths name the height, and call the entries "data".
func (s server) tile(tile tlog.Tile) []byte {
	return s.get("/log/" + strings.NewReplacer("tile/8/data", "tile/entries", "tile/8/", "tile/").Replace(tile.Path()))
}

func (s server) Height() int                     { return tileHeight }
func (s server) SaveTiles([]tlog.Tile, [][]byte) {}
func (s server) ReadTiles(tiles []tlog.Tile) (data [][]byte, _ error) {
	for _, tile := range tiles {
		data = append(data, s.tile(tile))
	}
	return data, nil
}

func (s server) checkEveryEntry(tree tlog.Tree) {
	hashes := tlog.TileHashReader(tree, s)
	for index := int64(0); index < tree.N; {
		width := tree.N - index
		if width > 1<<tileHeight {
			width = 1 << tileHeight
		}
		bundle := s.tile(tlog.Tile{H: tileHeight, L: -1, N: index >> tileHeight, W: int(width)})
		for ; width > 0; width, index = width-1, index+1 {
			end := 2 + int(binary.BigEndian.Uint16(bundle))
			path := must(tlog.ProveRecord(tree.N, index, hashes))
			check(tlog.CheckRecord(path, tree.N, tree.Hash, index, tlog.RecordHash(bundle[2:end])))
			bundle = bundle[end:]
		}
	}
}

func (s server) checkInclusion(file string) int {
	var proof struct {
		Log struct {
			Checkpoint string
			Entries    []struct {
				Index int64
				Leaf  string
				Path  tlog.RecordProof
			}
		}
	}
	check(json.Unmarshal(must(os.ReadFile(file)), &proof))
	tree := s.open([]byte(proof.Log.Checkpoint))
	for _, entry := range proof.Log.Entries {
		check(tlog.CheckRecord(entry.Path, tree.N, tree.Hash, entry.Index, tlog.RecordHash([]byte(entry.Leaf))))
	}
	return len(proof.Log.Entries)
}

func (s server) checkFork(file string) {
	var audit struct {
		Findings []struct {
			Evidence struct {
				Earlier, Later string
				OtherRoot      tlog.Hash
				Path           tlog.TreeProof
			}
		}
	}
	check(json.Unmarshal(must(os.ReadFile(file)), &audit))
	fork := audit.Findings[0].Evidence
	earlier, later := s.open([]byte(fork.Earlier)), s.open([]byte(fork.Later))
	check(tlog.CheckTree(fork.Path, later.N, later.Hash, earlier.N, fork.OtherRoot))
	fmt.Println("forked:", fork.OtherRoot != earlier.Hash)
}

func main() {
	s := server{url: os.Args[1]}
	s.key = must(note.NewVerifier(strings.TrimSpace(string(s.get("/log/key")))))
	if os.Args[2] == "fork" {
		s.checkFork(os.Args[3])
		return
	}
	earlier, tree := s.open(must(os.ReadFile(os.Args[2]))), s.open(s.get("/log/checkpoint"))
	s.checkEveryEntry(tree)
	path := must(tlog.ProveTree(tree.N, earlier.N, tlog.TileHashReader(tree, s)))
	check(tlog.CheckTree(path, tree.N, tree.Hash, earlier.N, earlier.Hash))
	proofs := 0
	for _, file := range os.Args[3:] {
		proofs += s.checkInclusion(file)
	}
	fmt.Printf("%d entries extend %d; %d inclusion proofs; %s\n", tree.N, earlier.N, proofs, must(json.Marshal(path)))
}
