import CAllocator
import CLI
import Foundation

allocator_return_large_blocks()
exit(Program.run(Array(CommandLine.arguments.dropFirst())))
