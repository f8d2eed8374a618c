import { once } from 'node:events'
import net from 'node:net'

/** A server that binds `localhost` may be on either. */
const ADDRESSES = ['127.0.0.1', '::1']

/** Whether a program on this computer takes connections on `port`. */
export async function isListening(port: number): Promise<boolean> {
  const knock = async (host: string) => {
    const socket = net.connect(port, host)
    return once(socket, 'connect')
      .then(
        () => true,
        () => false,
      )
      .finally(() => socket.destroy())
  }
  return (await Promise.all(ADDRESSES.map(knock))).includes(true)
}
