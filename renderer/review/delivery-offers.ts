import { useEffect, useEffectEvent } from 'react'
import { create } from 'zustand'
import type { Offer } from '../commands/command'

type Way = 'sync' | 'land' | 'propose'

/**
 * The visible header publishes its delivery actions here, so that the command palette can offer
 * them.
 */
export const useDeliveryOffers = create<Partial<Record<Way, Offer>>>(() => ({}))

export function useOffer(way: Way, blocked: string | undefined, open: () => void): void {
  const onPress = useEffectEvent(open)
  useEffect(() => {
    useDeliveryOffers.setState({ [way]: { blocked, onPress: () => onPress() } })
    return () => useDeliveryOffers.setState({ [way]: undefined })
  }, [way, blocked])
}
