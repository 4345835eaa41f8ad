# For each .bnet file, prints the seconds that getAttractors alone takes, and the number of orbits.
suppressMessages(library(BoolNet))
for (path in commandArgs(trailingOnly = TRUE)) {
    net <- suppressWarnings(loadNetwork(path))
    start <- Sys.time()
    found <- getAttractors(net, type = "synchronous", method = "exhaustive", returnTable = FALSE)
    seconds <- as.numeric(Sys.time() - start, units = "secs")
    cat(seconds, length(found$attractors), "\n")
}
