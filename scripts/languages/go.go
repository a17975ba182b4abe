package main

import (
	"fmt"
	"os"
)

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return 1 + depth(n-1)
}

func cell(row string, at int) byte {
	return row[at] // crashes
}

func main() {
	var width string
	fmt.Scan(&width)
	if os.Getenv("MODE") == "crash" {
		cell(width, 9)
	}
	if depth(200000) > 0 {
		fmt.Println("Queen can escape.")
	}
}
