import Control.Monad (when)
import GHC.Stack (HasCallStack)
import System.Environment (getEnv)

depth :: Int -> Int
depth n = if n == 0 then 0 else 1 + depth (n - 1)

cell :: HasCallStack => String -> Int -> Char
cell row at
  | at < length row = row !! at
  | otherwise = error "no such cell" -- crashes

main :: IO ()
main = do
  size <- getLine
  mode <- getEnv "MODE"
  when (mode == "crash") (print (cell size 9))
  when (depth 1000000 > 0) (putStrLn "Queen can escape.")
