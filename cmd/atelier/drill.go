package main

type drillCommands struct{}
